//! What the engine's thread or process has used, as far as the system tells.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Linux counts a thread's time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Usage {
    /// The folder in which Linux keeps its counters.
    counters: Option<PathBuf>,
    started: Instant,
    time_before: Duration,
    memory_before: usize,
}

impl Usage {
    pub fn of_this_thread() -> Self {
        Self::of(fs::read_link("/proc/thread-self").ok())
    }

    /// From now on.
    pub fn of_process(id: u32) -> Self {
        let usage = Self::of(Some(id.to_string().into()));
        Self { time_before: usage.processor_time().unwrap_or_default(), ..usage }
    }

    fn of(own: Option<PathBuf>) -> Self {
        let usage = Self {
            counters: own.map(|own| Path::new("/proc").join(own)),
            started: Instant::now(),
            time_before: Duration::ZERO,
            memory_before: 0,
        };
        Self { memory_before: usage.resident_bytes(), ..usage }
    }

    /// Its time on a processor, which a busy machine does not stretch. Where the system does not
    /// tell that, a quarter of the time that has passed.
    pub fn time(&self) -> Duration {
        match self.processor_time() {
            Some(time) => time.saturating_sub(self.time_before),
            None => self.started.elapsed() / 4,
        }
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.counters.as_ref()?.join(file)).ok()
    }

    fn processor_time(&self) -> Option<Duration> {
        let counters = self.read("stat")?;
        // After the thread's name, in brackets, the twelfth field is its user time and the next its system time.
        let times = counters.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        Some(TICK * times.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?)
    }

    pub fn memory_growth(&self) -> usize {
        self.resident_bytes().saturating_sub(self.memory_before)
    }

    /// Those of the whole process. Zero where the system does not tell.
    fn resident_bytes(&self) -> usize {
        let status = self.read("status").unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<usize>().ok()
        });
        kilobytes.unwrap_or_default() * 1024
    }
}
