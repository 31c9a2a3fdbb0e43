//! Room for the parser and the evaluator, which recurse deeper than an ordinary thread's stack
//! allows.

use crate::base::source::limits::MIB;

/// Only what is used takes memory.
const STACK_BYTES: usize = 256 * MIB;

/// Runs `work` on a thread with a large stack, or here if the system gives no such thread.
pub(super) fn deep<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}
