//! Runs a process under a time limit.

use std::fs::File;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const LONGEST_LOG: u64 = 1 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
}

/// Keeps the start of its output in `log`, so that a loop that prints cannot fill the disk.
pub fn supervise(mut command: Command, limit: Duration, log: &mut File) -> io::Result<Ending> {
    let (mut output, writer) = io::pipe()?;
    let mut child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // The command holds the pipe open.
    drop(command);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            io::copy(&mut output.by_ref().take(LONGEST_LOG), log).ok();
            io::copy(&mut output, &mut io::sink()).ok();
        });
        let ending = wait(&mut child, limit);
        child.kill().and_then(|()| child.wait()).and(ending)
    })
}

fn wait(child: &mut Child, limit: Duration) -> io::Result<Ending> {
    let started = Instant::now();
    while started.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Ending::Exited(status));
        }
        std::thread::sleep(BETWEEN_LOOKS);
    }
    Ok(Ending::TimedOut)
}
