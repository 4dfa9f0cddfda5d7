//! The threads that play, and the watch that is kept on them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::explorable::Explorable;
use super::fault::{Fault, Kind, panic_text};
use super::player::{NewGame, Player, Saves, Watch};
use crate::error::GameError;

/// How often a thread that has not answered is looked at. Looks are counted, and not the clock, so that a
/// machine that sleeps makes no tick seem long.
const LOOK: Duration = Duration::from_millis(50);
/// That of a program's main thread, on which a game usually runs.
const STACK_BYTES: usize = 8 << 20;

/// Called on a thread, to get what makes its games.
type Start<S> = Box<dyn FnOnce() -> Result<NewGame<S>, GameError> + Send>;
pub(crate) type Task<S, T> = Box<dyn FnOnce(&mut Player<S>) -> T + Send>;
type Job<S> = Box<dyn FnOnce(Result<&mut Player<S>, String>) + Send>;

/// All that a new thread needs.
pub(crate) struct Setup<S: Explorable> {
    pub(crate) start: Box<dyn Fn() -> Start<S>>,
    pub(crate) saves: Option<Saves<S>>,
}

struct Thread<S: Explorable> {
    jobs: Sender<Job<S>>,
    watch: Arc<Watch>,
}

/// Nothing joins these threads, since one may never end. The others end when this is dropped.
pub(crate) struct Threads<'a, S: Explorable> {
    setup: &'a Setup<S>,
    threads: Vec<Thread<S>>,
    patience: Duration,
}

impl<'a, S: Explorable> Threads<'a, S> {
    pub(crate) fn new(
        setup: &'a Setup<S>,
        count: usize,
        patience: Duration,
    ) -> Result<Self, GameError> {
        let threads = (0..count).map(|_| Thread::spawn(setup));
        Ok(Self {
            setup,
            threads: threads.collect::<Result<_, _>>()?,
            patience,
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.threads.len()
    }

    /// Gives each task to the thread of its number, and waits for them all. One that is stuck in the
    /// game's code gives a [`Kind::Hang`], and its thread is replaced.
    pub(crate) fn run<T: Send + 'static>(
        &mut self,
        tasks: Vec<Task<S, T>>,
    ) -> Result<Vec<Result<T, Fault>>, GameError> {
        let mut answers = Vec::new();
        for (thread, task) in self.threads.iter().zip(tasks) {
            let (answer, answered) = mpsc::channel();
            let job: Job<S> = Box::new(move |player| {
                // Nobody listens once the thread has been given up.
                let _ = answer.send(player.and_then(|player| panic_text(|| task(player))));
            });
            thread.jobs.send(job).map_err(|_| "a thread has ended")?;
            answers.push(answered);
        }

        let mut results = Vec::new();
        for (thread, answered) in self.threads.iter_mut().zip(answers) {
            let (mut calls, mut waited) = (0, Duration::ZERO);
            results.push(loop {
                match answered.recv_timeout(LOOK) {
                    Ok(result) => break Ok(result?),
                    Err(RecvTimeoutError::Disconnected) => return Err("a thread has ended".into()),
                    Err(RecvTimeoutError::Timeout) => waited += LOOK,
                }
                let now = thread.watch.calls.load(Ordering::Relaxed);
                if now != calls || now % 2 == 0 {
                    (calls, waited) = (now, Duration::ZERO);
                } else if waited >= self.patience {
                    let text = format!("a tick had not returned after {:?}", self.patience);
                    let trail = thread.watch.trail().share();
                    *thread = Thread::spawn(self.setup)?;
                    break Err(Fault::new(Kind::Hang, text, trail));
                }
            });
        }
        Ok(results)
    }
}

impl<S: Explorable> Thread<S> {
    fn spawn(setup: &Setup<S>) -> Result<Self, GameError> {
        let (jobs, queue) = mpsc::channel::<Job<S>>();
        let watch = Arc::<Watch>::default();
        let (start, saves, its_watch) = ((setup.start)(), setup.saves, watch.clone());
        let work = move || {
            let player = panic_text(|| Player::new(start()?, saves, its_watch));
            let mut player = player.and_then(|made| made.map_err(|error| error.to_string()));
            for job in queue {
                job(player.as_mut().map_err(|error| error.clone()));
            }
        };
        let builder = thread::Builder::new().name("explorer".to_owned());
        builder.stack_size(STACK_BYTES).spawn(work)?;
        Ok(Self { jobs, watch })
    }
}
