//! A thread that writes for the game, so that a slow or failing disk never holds up play.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{WriteFailure, WriteStatus};

/// How long a write is put off, so that the frame which answers a key has the cores to itself.
const START_DELAY: Duration = Duration::from_millis(10);
const POISONED: &str = "no thread panics while it holds the state";

/// Something to write. Tasks that wait are merged, so no queue can grow.
pub(super) trait WriteTask: Send + 'static {
    /// How long one that has failed waits to be tried again, unless another comes first.
    const RETRY: Duration = Duration::from_secs(1);

    /// One task that does the work of this one and then of `later`.
    fn merge(self, later: Self) -> Self;
}

/// Does tasks in order until each succeeds. When it is dropped it makes one last attempt.
pub(super) struct BackgroundWriter<T> {
    shared: Arc<Shared<T>>,
    thread: Option<JoinHandle<()>>,
}

struct Shared<T> {
    state: Mutex<WriterState<T>>,
    changed: Condvar,
}

struct WriterState<T> {
    task: Option<T>,
    /// How many tasks have been submitted, and how many of them have had an attempt.
    submitted: u64,
    tried: u64,
    failure: Option<WriteFailure>,
    /// Whether anyone is waiting for the attempts.
    awaited: bool,
    closing: bool,
}

impl<T: WriteTask> BackgroundWriter<T> {
    pub fn new(mut work: impl FnMut(&mut T) -> Result<(), WriteFailure> + Send + 'static) -> Self {
        let state = WriterState {
            task: None,
            submitted: 0,
            tried: 0,
            failure: None,
            awaited: false,
            closing: false,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        let for_thread = Arc::clone(&shared);
        let thread = std::thread::spawn(move || while for_thread.attempt(&mut work) {});
        Self { shared, thread: Some(thread) }
    }

    pub fn submit(&self, task: T) {
        let mut state = self.shared.state();
        state.task = Some(match state.task.take() {
            Some(earlier) => earlier.merge(task),
            None => task,
        });
        state.submitted += 1;
        self.shared.changed.notify_all();
    }

    /// Waits until every task has had an attempt. One that has failed is tried again at once.
    pub fn flush(&self) {
        let mut state = self.shared.state();
        if state.task.is_some() {
            state.submitted += 1;
        }
        state.awaited = true;
        self.shared.changed.notify_all();
        let pending = |state: &mut WriterState<T>| state.tried < state.submitted;
        let mut state = self.shared.changed.wait_while(state, pending).expect(POISONED);
        state.awaited = false;
    }

    pub fn status(&self) -> WriteStatus {
        let state = self.shared.state();
        WriteStatus { busy: state.tried < state.submitted, failure: state.failure.clone() }
    }
}

impl<T> Shared<T> {
    fn state(&self) -> MutexGuard<'_, WriterState<T>> {
        self.state.lock().expect(POISONED)
    }
}

impl<T: WriteTask> Shared<T> {
    /// Waits for a task and tries it once. Returns whether to go on.
    fn attempt(&self, work: impl FnOnce(&mut T) -> Result<(), WriteFailure>) -> bool {
        let idle = |state: &mut WriterState<T>| state.tried == state.submitted && !state.closing;
        let state = match self.state() {
            state if state.task.is_some() => {
                self.changed.wait_timeout_while(state, T::RETRY, idle).expect(POISONED).0
            }
            state => self.changed.wait_while(state, idle).expect(POISONED),
        };
        let can_wait = |state: &mut WriterState<T>| !state.awaited && !state.closing;
        let mut state =
            self.changed.wait_timeout_while(state, START_DELAY, can_wait).expect(POISONED).0;
        let Some(mut task) = state.task.take() else { return false };
        let (submitted, last) = (state.submitted, state.closing);
        drop(state);
        let failure = work(&mut task).err();
        let mut state = self.state();
        if failure.is_some() {
            state.task = Some(match state.task.take() {
                Some(later) => task.merge(later),
                None => task,
            });
        }
        state.tried = submitted;
        state.failure = failure;
        self.changed.notify_all();
        !last
    }
}

impl<T> Drop for BackgroundWriter<T> {
    fn drop(&mut self) {
        self.shared.state().closing = true;
        self.shared.changed.notify_all();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    impl WriteTask for String {
        fn merge(self, later: Self) -> Self {
            self + &later
        }
    }

    fn full() -> WriteFailure {
        WriteFailure::Run(crate::fault::Fault::new("disk", "full"))
    }

    #[test]
    fn tasks_that_wait_on_a_stuck_or_failing_disk_are_merged_and_kept() {
        let ((begun, started), (answer, answers)) = (channel(), channel());
        let worker = BackgroundWriter::new(move |task: &mut String| {
            begun.send(task.clone()).unwrap();
            answers.recv().unwrap()
        });
        worker.submit("a".into());
        assert_eq!(started.recv().unwrap(), "a");
        ["b", "c"].into_iter().for_each(|task| worker.submit(task.into()));
        answer.send(Err(full())).unwrap();
        assert_eq!(started.recv().unwrap(), "abc");
        assert_eq!(worker.status(), WriteStatus { busy: true, failure: Some(full()) });
        answer.send(Ok(())).unwrap();
        worker.flush();
        assert_eq!(worker.status(), WriteStatus::default());
    }
}
