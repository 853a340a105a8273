//! Finds a model's files, in a folder or on the Hugging Face hub.
//!
//! The hub's own client would more than double the number of crates, for three downloads.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

/// A file of the hub is downloaded once, into the user's cache folder.
pub fn locate(model: &str, file: &str) -> Result<PathBuf> {
    if Path::new(model).is_dir() {
        return Ok(Path::new(model).join(file));
    }
    let is_name = model.split('/').count() == 2 && !model.starts_with(['/', '.']);
    ensure!(is_name, "it is neither a folder nor a name of the form owner/model");
    let cache = dirs::cache_dir().context("there is no cache folder to download it to")?;
    let folder = cache.join("newsclust-models").join(model);
    if !folder.join(file).exists() {
        download(&format!("https://huggingface.co/{model}/resolve/main/{file}"), &folder, file)?;
    }
    Ok(folder.join(file))
}

fn download(url: &str, folder: &Path, file: &str) -> Result<()> {
    let agent = ureq::builder().timeout_read(Duration::from_secs(300)).try_proxy_from_env(true);
    let response = agent.build().get(url).call()?;
    let length = response.header("content-length").and_then(|length| length.parse().ok());
    let style = ProgressStyle::with_template("Downloading {msg} {wide_bar} {bytes}/{total_bytes}")?;
    let progress = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let progress = progress.with_style(style).with_message(file.to_owned());
    fs::create_dir_all(folder)?;
    // The file gets its name last, so that a broken download is never taken for a whole one.
    let mut partial = NamedTempFile::new_in(folder)?;
    io::copy(&mut progress.wrap_read(response.into_reader()), &mut partial)?;
    partial.persist(folder.join(file))?;
    progress.finish_and_clear();
    Ok(())
}
