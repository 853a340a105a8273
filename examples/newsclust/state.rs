//! The file that carries a tracker from one run to the next.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// A state file that no other process is using.
pub struct StateFile {
    path: PathBuf,
    /// A save replaces the state file, and a lock would go with the old one, so it is on a file
    /// of its own. The system releases it however the process ends.
    _lock: File,
}

impl StateFile {
    /// Takes the lock. The state file itself need not exist.
    pub fn lock(path: &Path) -> Result<Self> {
        // Through a symbolic link, it is the target that must be locked and replaced.
        let path = if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.to_owned()) }
            .with_context(|| format!("cannot follow the link {}", path.display()))?;
        let failed = || format!("cannot lock {}", path.display());
        let mut options = File::options();
        let lock = options.create(true).append(true).open(beside(&path, ".lock"));
        let lock = lock.with_context(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                bail!("{} is in use by another newsclust process", path.display())
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(failed),
        }
    }

    /// What `restore` makes of the saved bytes, if there are any.
    pub fn load<T>(&self, restore: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map_err(Into::into).and_then(|bytes| restore(&bytes).map(Some)),
        }
        .with_context(|| format!("cannot load {}", self.path.display()))
    }

    /// Replaces the file in one step, so that a kill leaves either the old state or the new.
    pub fn save(&self, snapshot: &[u8]) -> Result<()> {
        let partial = beside(&self.path, ".partial");
        let saved =
            self.replace(&partial, snapshot).inspect_err(|_| drop(fs::remove_file(&partial)));
        saved.with_context(|| format!("cannot save {}", self.path.display()))
    }

    fn replace(&self, partial: &Path, snapshot: &[u8]) -> io::Result<()> {
        let mut file = File::create(partial)?;
        if let Ok(old) = fs::metadata(&self.path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(snapshot)?;
        file.sync_all()?;
        fs::rename(partial, &self.path)?;
        // Makes the rename survive a power cut, on systems that can open a folder.
        let _ = File::open(self.path.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
