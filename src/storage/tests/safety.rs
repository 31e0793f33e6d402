//! Nothing is lost to a kill, a second copy or a full disk. These tests run copies of themselves.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use super::store::{empty_store, hero, names};
use crate::storage::Store;
use crate::storage::files::write_atomically;

const COPY_HOME: &str = "SKIRMISH_TEST_COPY_HOME";

/// The store to work on, if this process is a copy.
fn store_of_copy() -> Option<Store> {
    env::var_os(COPY_HOME).map(Store::at)
}

/// Adds to `command` what runs the current test, and no other, as a copy.
fn as_copy(mut command: Command, store: &Store) -> Command {
    command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
    command.env(COPY_HOME, store.folder()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn copy(store: &Store) -> Command {
    as_copy(Command::new(env::current_exe().unwrap()), store)
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_or_the_new() {
    if let Some(store) = store_of_copy() {
        let mut id = store.roster().items.remove(0).id;
        println!("saving");
        for name in ["New", "Old"].repeat(50_000) {
            id = store.save_member(Some(&id), &hero(name)).unwrap();
        }
        return;
    }
    let (_folder, store) = empty_store();
    store.save_member(None, &hero("Old")).unwrap();
    for wait in 0..30 {
        let mut copy = copy(&store).spawn().unwrap();
        let mut lines = BufReader::new(copy.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saving")));
        thread::sleep(Duration::from_micros(wait * 170));
        copy.kill().unwrap();
        assert!(!copy.wait().unwrap().success());
        assert_eq!(store.roster().problems, []);
        assert!(names(&store) == ["Old"] || names(&store) == ["New"]);
    }
}

#[test]
fn two_copies_that_add_heroes_keep_them_all() {
    if let Some(store) = store_of_copy() {
        for _ in 0..20 {
            store.save_member(None, &hero("Fred")).unwrap();
            assert_eq!(store.roster().problems, []);
        }
        return;
    }
    let (_folder, store) = empty_store();
    for copy in [copy(&store).spawn(), copy(&store).spawn()] {
        assert!(copy.unwrap().wait_with_output().unwrap().status.success());
    }
    assert_eq!(names(&store), ["Fred"; 40]);
}

#[cfg(unix)]
#[test]
fn a_save_with_no_room_says_so_and_keeps_the_old_file() {
    if let Some(store) = store_of_copy() {
        let id = store.roster().items.remove(0).id;
        return println!("{}", store.save_member(Some(&id), &hero("New")).unwrap_err());
    }
    let (_folder, store) = empty_store();
    let id = store.save_member(None, &hero("Old")).unwrap();
    // A limit on file sizes makes the system refuse the write, as a full disk does.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]);
    shell.arg(env::current_exe().unwrap());
    let said = String::from_utf8(as_copy(shell, &store).output().unwrap().stdout).unwrap();
    assert!(said.contains(&format!("{}: cannot save it: ", id.path().display())), "{said}");
    assert_eq!(names(&store), ["Old"]);
    assert_eq!(fs::read_dir(id.path().parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn the_old_file_stands_until_the_new_one_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x");
    fs::write(&path, "old").unwrap();
    let result = write_atomically(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        assert_eq!(fs::read(&path)?, b"old");
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(result.unwrap_err().to_string().ends_with("cannot save it: no storage space"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    symlink(&file, &link).unwrap();
    for (mode, saves) in [(0o440, false), (0o640, true)] {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(write_atomically(&link, |out| out.write_all(b"new")).is_ok(), saves);
        assert_eq!(fs::read(&file).unwrap(), if saves { b"new" } else { b"old" });
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}
