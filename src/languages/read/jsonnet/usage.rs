//! What the engine's thread has used, as far as the system tells.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Linux counts a thread's time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Usage {
    /// Where Linux keeps the thread's counters.
    counters: Option<PathBuf>,
    started: Instant,
    memory_before: usize,
}

impl Usage {
    pub fn of_this_thread() -> Self {
        let counters = fs::read_link("/proc/thread-self")
            .ok()
            .map(|own| Path::new("/proc").join(own).join("stat"));
        Self { counters, started: Instant::now(), memory_before: resident_bytes() }
    }

    /// Its time on a processor, which a busy machine does not stretch. Where the system does not
    /// tell that, a quarter of the time that has passed.
    pub fn time(&self) -> Duration {
        self.processor_time().unwrap_or_else(|| self.started.elapsed() / 4)
    }

    fn processor_time(&self) -> Option<Duration> {
        let counters = fs::read_to_string(self.counters.as_ref()?).ok()?;
        // After the thread's name, in brackets, the twelfth field is its user time and the next its system time.
        let times = counters.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        Some(TICK * times.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?)
    }

    pub fn memory_growth(&self) -> usize {
        resident_bytes().saturating_sub(self.memory_before)
    }
}

/// Zero where the system does not tell.
fn resident_bytes() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<usize>().ok()
    });
    kilobytes.unwrap_or_default() * 1024
}
