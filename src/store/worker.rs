//! A thread that writes for the game, so that a slow or failing disk never holds up play.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{Progress, Trouble};

/// How long a job waits before it is begun, so that the frame which answers a key has the cores.
const COURTESY: Duration = Duration::from_millis(10);
const POISONED: &str = "no thread panics while it holds the desk";

/// Something to write. Jobs that wait are merged, so no queue can grow.
pub(super) trait Job: Send + 'static {
    /// How long one that has failed waits to be tried again, unless another comes first.
    const RETRY: Duration = Duration::from_secs(1);

    /// One job that does the work of this one and then of `later`.
    fn then(self, later: Self) -> Self;
}

/// Does jobs in order until each succeeds. When it is dropped it makes one last attempt.
pub(super) struct Worker<J> {
    shared: Arc<Shared<J>>,
    thread: Option<JoinHandle<()>>,
}

struct Shared<J> {
    desk: Mutex<Desk<J>>,
    changed: Condvar,
}

struct Desk<J> {
    job: Option<J>,
    /// How many jobs have been given, and how many of them have had an attempt.
    given: u64,
    tried: u64,
    trouble: Option<Trouble>,
    /// Whether anyone is waiting for the attempts.
    awaited: bool,
    closing: bool,
}

impl<J: Job> Worker<J> {
    pub fn new(mut work: impl FnMut(&J) -> Result<(), Trouble> + Send + 'static) -> Self {
        let desk =
            Desk { job: None, given: 0, tried: 0, trouble: None, awaited: false, closing: false };
        let shared = Arc::new(Shared { desk: Mutex::new(desk), changed: Condvar::new() });
        let theirs = Arc::clone(&shared);
        let thread = std::thread::spawn(move || while theirs.attempt(&mut work) {});
        Self { shared, thread: Some(thread) }
    }

    pub fn give(&self, job: J) {
        let mut desk = self.shared.desk();
        desk.job = desk.job.take().into_iter().chain([job]).reduce(J::then);
        desk.given += 1;
        self.shared.changed.notify_all();
    }

    /// Waits until every job has had an attempt. One that has failed is tried again at once.
    pub fn settle(&self) {
        let mut desk = self.shared.desk();
        desk.given += u64::from(desk.job.is_some());
        desk.awaited = true;
        self.shared.changed.notify_all();
        self.shared
            .changed
            .wait_while(desk, |desk| desk.tried < desk.given)
            .expect(POISONED)
            .awaited = false;
    }

    pub fn progress(&self) -> Progress {
        let desk = self.shared.desk();
        Progress { busy: desk.tried < desk.given, trouble: desk.trouble.clone() }
    }
}

impl<J> Shared<J> {
    fn desk(&self) -> MutexGuard<'_, Desk<J>> {
        self.desk.lock().expect(POISONED)
    }
}

impl<J: Job> Shared<J> {
    /// Waits for a job and tries it once. Returns whether to go on.
    fn attempt(&self, work: impl FnOnce(&J) -> Result<(), Trouble>) -> bool {
        let idle = |desk: &mut Desk<J>| desk.tried == desk.given && !desk.closing;
        let desk = match self.desk() {
            desk if desk.job.is_some() => {
                self.changed.wait_timeout_while(desk, J::RETRY, idle).expect(POISONED).0
            }
            desk => self.changed.wait_while(desk, idle).expect(POISONED),
        };
        let unhurried = |desk: &mut Desk<J>| !desk.awaited && !desk.closing;
        let mut desk =
            self.changed.wait_timeout_while(desk, COURTESY, unhurried).expect(POISONED).0;
        let (Some(job), given, last) = (desk.job.take(), desk.given, desk.closing) else {
            return false;
        };
        drop(desk);
        let trouble = work(&job).err();
        let mut desk = self.desk();
        if trouble.is_some() {
            desk.job = [job].into_iter().chain(desk.job.take()).reduce(J::then);
        }
        (desk.tried, desk.trouble) = (given, trouble);
        self.changed.notify_all();
        !last
    }
}

impl<J> Drop for Worker<J> {
    fn drop(&mut self) {
        self.shared.desk().closing = true;
        self.shared.changed.notify_all();
        self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    impl Job for String {
        fn then(self, later: Self) -> Self {
            self + &later
        }
    }

    fn full() -> Trouble {
        Trouble::Run(crate::fault::Fault::new("disk", "full"))
    }

    #[test]
    fn jobs_that_wait_on_a_stuck_or_failing_disk_are_merged_and_kept() {
        let ((begun, started), (answer, answers)) = (channel(), channel());
        let worker = Worker::new(move |job: &String| {
            begun.send(job.clone()).unwrap();
            answers.recv().unwrap()
        });
        worker.give("a".into());
        assert_eq!(started.recv().unwrap(), "a");
        ["b", "c"].into_iter().for_each(|job| worker.give(job.into()));
        answer.send(Err(full())).unwrap();
        assert_eq!(started.recv().unwrap(), "abc");
        assert_eq!(worker.progress(), Progress { busy: true, trouble: Some(full()) });
        answer.send(Ok(())).unwrap();
        worker.settle();
        assert_eq!(worker.progress(), Progress::default());
    }
}
