//! The file that carries a tracker from one run to the next.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

#[derive(Args)]
pub struct StateFlag {
    /// Carry on from this file if it exists, and save to it at the end. With no input, show what it holds
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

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
        // A save would replace a device such as /dev/null with a plain file.
        ensure!(path.is_file() || !path.exists(), "{} is not a plain file", path.display());
        let failed = || format!("cannot lock {}", path.display());
        // Reading is enough to lock it, and another user may have made it.
        let lock = beside(&path, ".lock");
        let lock =
            File::open(&lock).or_else(|_| File::options().create(true).append(true).open(&lock));
        let lock = lock.with_context(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                bail!("{} is in use by another newsclust process", path.display())
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(failed),
        }
    }

    /// Replaces the file in one step, so that a kill leaves either the old state or the new.
    pub fn save(&self, snapshot: &[u8]) -> Result<()> {
        let partial = beside(&self.path, ".partial");
        let saved =
            self.replace(&partial, snapshot).inspect_err(|_| drop(fs::remove_file(&partial)));
        saved.with_context(|| format!("cannot save {}", self.path.display()))
    }

    fn replace(&self, partial: &Path, snapshot: &[u8]) -> io::Result<()> {
        // A killed run may have left one, and it may be another user's.
        let _ = fs::remove_file(partial);
        let mut file = File::create_new(partial)?;
        if let Ok(old) = fs::metadata(&self.path) {
            // Only root can give a file away. Another user can still keep its group.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())));
            }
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

/// What `restore` makes of the saved bytes. A file that is absent or empty is a new state.
///
/// It needs no lock, since a save replaces the file in one step.
pub fn load<T>(path: &Path, restore: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(bytes) if bytes.is_empty() => Ok(None),
        read => read.map_err(Into::into).and_then(|bytes| restore(&bytes).map(Some)),
    }
    .with_context(|| format!("cannot load {}", path.display()))
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
