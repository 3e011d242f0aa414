//! The warden's own side of the work: it takes requests, and watches each run.

use std::io;
use std::time::{Duration, Instant};

use super::process::{Process, Starter};
use super::protocol::{Mode, Orders, Reply, Request, send};
use super::supplies::{self, Supplies};
use super::system;
use crate::judge::run::{Crash, Ending, Resource, Run};

/// How often a run is measured. Most end before the first time.
const INTERVAL: Duration = Duration::from_millis(25);
/// A program is killed only this far over its memory limit, so that a stack which fills the limit
/// always overflows first.
const MEMORY_SLACK: u64 = 16 << 20;
/// The system reports only the highest memory that any child of a warden has ever used. So a warden
/// retires once a child has used more than this, or every later child would seem to use as much.
const NEGLIGIBLE_MEMORY: u64 = 16 << 20;

const LONGEST_START: Duration = Duration::from_secs(2);

/// Reads the orders, and then requests until `null`.
pub fn serve() {
    system::prepare_warden();
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let Some(Ok(orders)) = lines
        .next()
        .map(|line| serde_json::from_str::<Orders>(&line))
    else {
        return;
    };
    let starter = Starter::new(&orders);
    let mut supplies = Supplies::new(orders.scratch.clone().into());
    let mut runtime = None;
    for line in lines {
        let request: Request = match serde_json::from_str(&line) {
            Ok(Some(request)) => request,
            Ok(None) => return,
            Err(_) => break,
        };
        let reply = match &starter {
            // A warden that cannot confine its programs starts none.
            Err(error) => cannot_start(error),
            Ok(starter) => match answer(&request, starter, &mut supplies, &mut runtime) {
                Ok(reply) => reply,
                Err(_) if request.mode == Mode::Reuse => Reply::RuntimeEnded,
                Err(error) => cannot_start(&error),
            },
        };
        // If nobody hears it, the next line tells whether geartrain left or was killed.
        let _ = send(&mut io::stdout(), &reply);
    }
    drop(runtime);
    let _ = std::fs::remove_dir_all(orders.scratch);
}

fn cannot_start(error: &io::Error) -> Reply {
    Reply::CannotStart {
        code: error.raw_os_error(),
        message: error.to_string(),
    }
}

fn answer(
    request: &Request,
    starter: &Starter,
    supplies: &mut Supplies,
    runtime: &mut Option<Process>,
) -> io::Result<Reply> {
    let before = system::children();
    let mut process = match runtime.take().filter(|it| it.words == request.words) {
        Some(process) => process.again(request)?,
        None => starter.start(request)?,
    };
    // A test is not charged for the start of a runtime that will run many.
    let start = Instant::now();
    while process.is_starting() && start.elapsed() < LONGEST_START {
        process.wait()?;
    }
    let start = Instant::now();
    let mut run = watch(&mut process, request, supplies, start)?;
    let wall = start.elapsed();

    run.is_reused = request.mode == Mode::Reuse;
    let has_ended = matches!(run.ending, Ending::Clean | Ending::Failed { .. });
    if run.is_reused && has_ended {
        (run.stdout, run.stderr) = process.output(request.mode)?;
        run.time = run.time.max(wall.min(INTERVAL));
        process.clear_output()?;
        *runtime = Some(process);
        return Ok(Reply::Done {
            run,
            retires: false,
        });
    }
    process.kill();
    (run.stdout, run.stderr) = process.output(request.mode)?;

    let (Some(before), Some(after), false) = (before, system::children(), run.is_reused) else {
        run.time = run.time.max(wall);
        return Ok(Reply::Done {
            run,
            retires: false,
        });
    };
    run.time = run.time.max(wall.min(after.cpu - before.cpu));
    run.memory = run.memory.max(Some(after.memory));
    let crashed = matches!(run.ending, Ending::Failed { kind, .. } if kind != Crash::ExitCode);
    if has_ended && !crashed && after.memory > request.memory {
        run.ending = Ending::OutOfMemory;
    } else if supplies::has_used_up_memory(&run) {
        run.ending = Ending::UsedUp(Resource::Memory);
    } else if has_ended && run.time > request.time {
        run.ending = Ending::OutOfTime;
    }
    let retires = after.memory > NEGLIGIBLE_MEMORY.min(request.memory);
    Ok(Reply::Done { run, retires })
}

/// A run is charged for the processor time that it uses and for the time that it sleeps, but not
/// for waiting its turn on a busy machine.
fn watch(
    process: &mut Process,
    request: &Request,
    supplies: &mut Supplies,
    start: Instant,
) -> io::Result<Run> {
    let mut run = Run::default();
    let mut measured = start;
    let mut asleep = Duration::ZERO;
    // A reused runtime has used time before.
    let mut earlier_cpu = (request.mode != Mode::Reuse).then_some(Duration::ZERO);
    run.ending = loop {
        let ending = process.wait()?;
        if process.has_flooded()? {
            break Ending::TooMuchOutput;
        } else if ending.is_none() && measured.elapsed() < INTERVAL {
            continue;
        } else if let Some(resource) = supplies.used_up_by(process.group, ending.as_ref(), &mut run)
        {
            break Ending::UsedUp(resource);
        } else if let Some(ending) = ending {
            break ending;
        }

        send(&mut io::stdout(), &Reply::Running)?;
        run.time = start.elapsed();
        if let Some((usage, is_awake)) = process.usage() {
            // One look says little of a long interval, in which the warden itself had to wait.
            asleep += measured.elapsed().min(2 * INTERVAL) * u32::from(!is_awake);
            let cpu = usage
                .cpu
                .saturating_sub(*earlier_cpu.get_or_insert(usage.cpu));
            run.time = run.time.min(cpu + asleep);
            run.memory = run.memory.max(Some(usage.memory));
        }
        measured = Instant::now();
        if run.memory > Some(request.memory + MEMORY_SLACK) {
            break Ending::OutOfMemory;
        } else if run.time > request.time {
            break Ending::OutOfTime;
        }
    };
    Ok(run)
}
