//! The command, and what it does to the place that it writes to.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use featurelab::experiment::export::Format;
use tempfile::tempdir;

use crate::run;

const SMALL: &str = "#/curves?preset=oh-yun-1&n=5&steps=3&test_points=9";
/// Hours of training.
const ENDLESS: &str = "#/curves?steps=1e7&runs=1000";
/// ERM ignores all three swept parameters, so its few networks are soon trained and fill 24 million rows.
const MANY_ROWS: &str = "#/heatmaps?preset=chen-2&methods=erm&n=2&m=1&steps=0&test_points=1&runs=80\
    &x=tau:0:1:500&y=blend:0:1:100";

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_featurelab"));
    command.current_dir(folder).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The standard output of a command that must succeed.
fn printed(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = command(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The message of a command that must fail.
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let output = command(folder, arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn small_csv() -> Vec<u8> {
    Format::Csv.write(&run(SMALL), "").unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_writes_to_standard_output_a_pipe_or_a_device() {
    let folder = tempdir().unwrap();
    assert_eq!(printed(folder.path(), &[SMALL]), small_csv());
    assert_eq!(printed(folder.path(), &[SMALL, "-o", "-"]), small_csv());
    assert_eq!(printed(folder.path(), &[SMALL, "-o", "/dev/fd/1"]), small_csv());
    assert_eq!(printed(folder.path(), &[SMALL, "-f", "json"]), Format::Json.write(&run(SMALL), SMALL).unwrap());
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn the_number_of_threads_changes_no_number() {
    let folder = tempdir().unwrap();
    let map = "#/heatmaps?runs=3&steps=5&x=mu:0:9:7&y=d:10:999:5";
    let expected = Format::Runs.write(&run(map), "").unwrap();
    for threads in ["1", "3", "40"] {
        assert_eq!(printed(folder.path(), &[map, "-f", "runs", "-j", threads]), expected);
    }
}

#[test]
fn a_file_is_replaced_behind_its_symlink_and_keeps_its_permissions() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("file.csv");
    symlink("file.csv", folder.path().join("link.csv")).unwrap();
    printed(folder.path(), &[SMALL, "-o", "link.csv"]);
    assert_eq!(fs::read(&file).unwrap(), small_csv());

    fs::write(&file, "old ".repeat(100_000)).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    printed(folder.path(), &[SMALL, "-o", "link.csv"]);
    assert_eq!(fs::read(&file).unwrap(), small_csv());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(names_in(folder.path()), ["file.csv", "link.csv"]);
}

#[test]
fn what_cannot_be_written_is_refused_before_training_and_harms_nothing() {
    let folder = tempdir().unwrap();
    let old = folder.path().join("old.csv");
    fs::write(&old, "old").unwrap();
    for path in ["missing/new.csv", "missing/", ".", "old.csv/new.csv"] {
        assert!(refusal(folder.path(), &[ENDLESS, "-o", path]).starts_with(&format!("Cannot write {path}: ")));
    }
    let too_many_rows = MANY_ROWS.replace("runs=80", "runs=1000");
    for path in ["old.csv", "new.csv"] {
        assert!(refusal(folder.path(), &["#/curves?n=0", "-o", path]).contains("(n) must be"));
        assert!(refusal(folder.path(), &[&too_many_rows, "-f", "runs", "-o", path]).contains("300,000,000 rows"));
    }
    assert_eq!(names_in(folder.path()), ["old.csv"]);
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
}

#[test]
fn an_interruption_while_it_writes_leaves_the_folder_as_it_was() {
    let folder = tempdir().unwrap();
    let old = folder.path().join("old.csv");
    fs::write(&old, "old").unwrap();
    let has_written = || {
        let mut files = fs::read_dir(folder.path()).unwrap().flatten();
        files.any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 1000))
    };
    for (signal, path) in [("-INT", "new.csv"), ("-TERM", "old.csv")] {
        let mut child = command(folder.path(), &[MANY_ROWS, "-f", "runs", "-o", path]).spawn().unwrap();
        while !has_written() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        // The new name appears only with the whole file.
        assert!(!folder.path().join("new.csv").exists());
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(names_in(folder.path()), ["old.csv"]);
        assert_eq!(fs::read_to_string(&old).unwrap(), "old");
    }
}

#[test]
fn a_reader_may_leave_after_the_first_line() {
    let folder = tempdir().unwrap();
    let mut child = command(folder.path(), &[MANY_ROWS, "-f", "runs"]).spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first_line, "method,tau,blend,run,metric,value");
    assert!(child.wait().unwrap().success());
}

#[test]
fn it_says_that_a_preset_was_set_aside() {
    let folder = tempdir().unwrap();
    let output = command(folder.path(), &["#/curves?preset=photos&data=signal-noise&steps=0"]).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("Ignored the preset “photos”"));
}
