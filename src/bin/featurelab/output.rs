//! Where the command writes. A file appears whole or not at all, and one that exists is untouched until then.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::TERM_SIGNALS;
use tempfile::NamedTempFile;

const STANDARD_OUTPUT: &str = "-";

/// A destination that has been checked to be writable.
pub enum Output {
    /// Standard output, a pipe or a device, which is written to directly.
    Stream(Box<dyn Write>),
    /// A regular file, which is written under a temporary name and then renamed.
    File(PathBuf),
}

/// What messages call the output at this path.
pub fn name(path: &Path) -> String {
    if path == STANDARD_OUTPUT { "the output".into() } else { path.display().to_string() }
}

impl Output {
    /// Makes sure that a path can be written, without changing a file that is there or leaving a new one.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == STANDARD_OUTPUT {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Stream(Box::new(file))),
            Ok(_) => {
                let path = follow_symlinks(path);
                // The file will be replaced by a rename, so its folder must be writable too.
                temporary_beside(&path)?.close()?;
                Ok(Self::File(path))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let path = follow_symlinks(path);
                File::create_new(&path)?;
                fs::remove_file(&path)?;
                Ok(Self::File(path))
            }
            Err(error) => Err(error),
        }
    }

    /// Writes the output's consecutive parts one by one, so that only one is in memory.
    pub fn write(self, parts: impl Iterator<Item = io::Result<Vec<u8>>>) -> io::Result<()> {
        match self {
            Self::Stream(stream) => match write_stream(stream, parts) {
                // A reader such as `head` may leave once it has enough.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                outcome => outcome,
            },
            Self::File(path) => write_file(&path, parts),
        }
    }
}

fn write_stream(mut stream: impl Write, parts: impl Iterator<Item = io::Result<Vec<u8>>>) -> io::Result<()> {
    for part in parts {
        stream.write_all(&part?)?;
    }
    stream.flush()
}

fn write_file(path: &Path, parts: impl Iterator<Item = io::Result<Vec<u8>>>) -> io::Result<()> {
    // A signal that ended the process at once would leave the temporary file behind. So a signal only sets a flag, and
    // returning the error then drops the file, which deletes it.
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    let mut temporary = temporary_beside(path)?;
    if let Ok(existing) = fs::metadata(path) {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    for part in parts {
        temporary.write_all(&part?)?;
        if is_interrupted.load(Ordering::Relaxed) {
            return Err(ErrorKind::Interrupted.into());
        }
    }
    temporary.persist(path)?;
    Ok(())
}

/// A new file in the same folder, since a rename cannot cross file systems. It has a new file's usual permissions.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new().prefix(".featurelab-").make_in(folder, |name| File::create_new(name))
}

/// Where a path leads, even if nothing is there yet. A rename would otherwise replace the symlink itself.
fn follow_symlinks(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(target) => follow_symlinks(&path.with_file_name(target)),
        Err(_) => path.into(),
    }
}
