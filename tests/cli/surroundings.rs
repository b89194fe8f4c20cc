//! Limits, links, signals and permissions: what the system around a command can do to it.

use crate::damaging::overwrite;
use crate::program::{built, command, files, run};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_setrograde");

#[test]
fn a_limit_on_file_size_is_an_error_with_a_remedy() {
    let folder = built(&[]);
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 16; exec \"$0\" build bridge --tricks 3", PROGRAM]);
    let output = limited.env("SETROGRADE_DIR", folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(4));
    assert!(String::from_utf8_lossy(&output.stderr).contains("ulimit -f"));
    run(folder.path(), "build bridge --tricks 3").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_games_folder_may_be_a_link_to_another_disk() {
    let folder = built(&[]);
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    symlink(elsewhere.path(), folder.path().join("bridge")).unwrap();
    run(folder.path(), "build bridge --tricks 2 --checkpoint-every 0").ok();
    assert!(files(folder.path()) == files(built(&["bridge --tricks 2"]).path()));
    run(folder.path(), "convert bridge --to engine").ok();
    run(folder.path(), "verify --level full").ok();
    drop(elsewhere);
    run(folder.path(), "verify").fails(4, "is a link to nothing");
}

#[test]
fn a_signal_after_the_proof_ends_the_comparison() {
    let folder = built(&["checkers --only 1k-1k"]);
    let other = built(&["checkers --only 1k-1k"]);
    // A report longer than a pipe holds keeps the program waiting, as a long comparison would.
    (0..2000)
        .for_each(|number| std::fs::write(folder.path().join(format!("checkers/aside-{number:012}.tmp")), "").unwrap());
    let mut verify = command(folder.path(), "verify checkers --level full --against");
    let mut child = verify.arg(other.path()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    std::io::copy(child.stdout.as_mut().unwrap(), &mut std::io::sink()).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn someone_who_cannot_write_can_prove_after_anothers_proof_was_killed() {
    let folder = built(&["checkers --pieces 2"]);
    let dir = folder.path();
    run(dir, "verify checkers --level full --shard checkers/wdl-0m1k-0m1k.0000.sgt").ok();
    let chmod = |mode: &str| assert!(Command::new("chmod").args(["-R", mode]).arg(dir).status().unwrap().success());
    // The other user may have no way into the folder that the program was built in.
    std::fs::copy(PROGRAM, dir.join("setrograde")).unwrap();
    chmod("a=rX");
    let mut verify = Command::new("sh");
    verify.args(["-c", "./setrograde verify --level full --dir ."]).current_dir(dir);
    if dir.metadata().unwrap().uid() == 0 {
        verify.uid(65534);
    }
    let output = verify.output().unwrap();
    chmod("u+w");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("cannot be resumed"), "{said}");
}

#[test]
fn convert_keeps_to_its_memory_budget() {
    let folder = built(&["bridge --tricks 3 --form packed"]);
    let packed = files(folder.path());
    run(folder.path(), "convert bridge --to engine --memory 36M").fails(4, "raise --memory");
    assert!(files(folder.path()) == packed);
    run(folder.path(), "convert bridge --to engine --memory 64M --threads 8").ok();
    run(folder.path(), "verify --samples 100 --memory 1M").ok();
    run(folder.path(), "convert bridge --to packed --memory 64M --no-mmap").ok();
    assert!(files(folder.path()) == packed);
}

#[test]
fn mapping_files_or_not_gives_the_same_results() {
    let mapped = built(&["bridge --tricks 3", "checkers --pieces 3 --metric dtw", "awari --stones 4"]);
    let folder = built(&["bridge --tricks 2 --no-mmap"]);
    for arguments in [
        "convert bridge --to packed",
        "build bridge --tricks 3",
        "build checkers --pieces 3 --metric dtw",
        "build awari --stones 4",
        "verify checkers --level full",
        "manifest",
        "status",
    ] {
        run(folder.path(), &format!("{arguments} --no-mmap")).ok();
    }
    assert!(files(folder.path()) == files(mapped.path()));
    for arguments in [
        "stats checkers --counts",
        "dump awari stones-2",
        "verify --samples 100 --seed 1",
        "solve 'N:KJ..5. QT...T 5..A.9 97.9..' --table-tricks 3",
    ] {
        let read = run(folder.path(), &format!("{arguments} --no-mmap")).ok();
        assert_eq!(read, run(mapped.path(), &format!("{arguments} --mmap")).ok());
    }
    let plan = run(folder.path(), "plan awari --stones 5 --json --no-mmap").json();
    assert!(plan["finish"].as_array().unwrap().contains(&"--no-mmap".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_maps_no_table_and_survives_a_copy_over_them() {
    let folder = built(&["checkers --pieces 3"]);
    let mut server = command(folder.path(), "serve --port 0 --memory 1B").spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.rsplit("http://").next().unwrap().trim().trim_end_matches('/').to_owned();
    let status = || {
        let mut stream = std::net::TcpStream::connect(&address).ok()?;
        stream.write_all(b"GET /api/checkers?fen=B:WK13:BK2 HTTP/1.0\r\nHost: localhost\r\n\r\n").ok()?;
        std::io::read_to_string(stream).ok()?.split(' ').nth(1).map(str::to_owned)
    };
    let path = folder.path().join("checkers/wdl-0m1k-0m1k.0000.sgt");
    let sound = std::fs::read(&path).unwrap();
    let mut statuses = vec![status()];
    let maps = std::fs::read_to_string(Path::new("/proc").join(server.id().to_string()).join("maps")).unwrap();
    for bytes in [&[][..], &sound] {
        overwrite(&path, bytes);
        statuses.push(status());
    }
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(!maps.contains(".sgt"));
    assert_eq!(statuses, ["200", "500", "200"].map(|status| Some(status.to_owned())));
}
