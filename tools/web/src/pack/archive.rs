//! A folder's files as one archive.

use crate::{Result, read};
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

struct Entry {
    /// With `/` between its folders, on every system.
    name: String,
    bytes: Vec<u8>,
    mode: u32,
    /// In seconds since 1970.
    modified: u64,
}

pub fn zip(folder: &Path, executable: Option<&Path>) -> Result<Vec<u8>> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for entry in entries(folder, "", executable)? {
        let (mut file, config) = archive
            .new_file(entry.name)
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .unix_permissions(entry.mode)
            .last_modified(rawzip::time::UtcDateTime::from_unix(entry.modified as i64))
            .start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut file, Compression::default()));
        writer.write_all(&entry.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        file.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}

pub fn tar_gz(folder: &Path, executable: Option<&Path>) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for entry in entries(folder, "", executable)? {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode);
        header.set_mtime(entry.modified);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, entry.name, &*entry.bytes)?;
    }
    Ok(archive.into_inner()?.finish()?)
}

/// The mode does not come from the disk, since Windows has none.
fn entries(folder: &Path, prefix: &str, executable: Option<&Path>) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    for item in folder.read_dir()? {
        let item = item?;
        let path = item.path();
        let name = format!("{prefix}{}", item.file_name().to_string_lossy());
        if path.is_dir() {
            found.extend(entries(&path, &format!("{name}/"), executable)?);
        } else {
            let mode = if executable == Some(&path) { 0o755 } else { 0o644 };
            let modified = item.metadata()?.modified()?.duration_since(UNIX_EPOCH)?.as_secs();
            found.push(Entry { name, bytes: read(&path)?, mode, modified });
        }
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}
