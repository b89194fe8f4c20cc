//! The machine: its memory, disk, name and clocks.

use std::path::Path;

/// What is assumed where the system does not say.
const UNKNOWN_MEMORY: u64 = 4 << 30;

/// What limits this process's memory.
struct Limits {
    /// The machine's memory, or the control group's if that is less.
    system: Option<u64>,
    /// The Slurm job's, which is at times a guess.
    slurm: Option<u64>,
}

impl Limits {
    fn find() -> Limits {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        let a_cpu = machine.map(|bytes| bytes / system.cpus().len().max(1) as u64);
        let group = cgroup_limit(|path| std::fs::read_to_string(path).ok());
        Limits {
            system: machine.into_iter().chain(group).min(),
            slurm: slurm_limit(a_cpu, |name| std::env::var(name).ok()),
        }
    }

    fn available(&self) -> u64 {
        self.system.into_iter().chain(self.slurm).min().unwrap_or(UNKNOWN_MEMORY)
    }

    /// Two thirds, or what the work is known to need if that is more and the system has it.
    fn budget(&self, needed: u64) -> u64 {
        (self.available() / 3 * 2).max(needed.min(self.system.unwrap_or(u64::MAX)))
    }
}

/// A number that no other process has, on any machine, and that this one will not get again.
pub(crate) fn new_process_number() -> u64 {
    fastrand::u64(..) ^ u64::from(std::process::id())
}

/// The least of the machine's memory, its control group's limit and the Slurm job's.
pub fn available_memory() -> u64 {
    Limits::find().available()
}

/// The budget of a build that is given none. The rest is left to the file cache and other programs.
pub fn default_memory() -> u64 {
    // The script of a task that `--slurm` submits sets this to the need of its stage.
    let needed = std::env::var("SETROGRADE_LEAST_MEMORY").ok().and_then(|bytes| bytes.parse().ok());
    Limits::find().budget(needed.unwrap_or(0))
}

/// A group is held to the limits of all groups above it, in either version of the interface.
fn cgroup_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| read(&Path::new(root).join(group).join(file))?.trim().parse::<u64>().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

/// Where Slurm does not count memory, a job's share of it is taken to be its share of the processors.
fn slurm_limit(a_cpu: Option<u64>, variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let megabytes = |name| Some(number(name)?.saturating_mul(1 << 20));
    let by_cpu = || Some(megabytes("SLURM_MEM_PER_CPU").or(a_cpu)?.saturating_mul(number("SLURM_CPUS_ON_NODE")?));
    let by_gpu = || Some(megabytes("SLURM_MEM_PER_GPU")?.saturating_mul(number("SLURM_GPUS_ON_NODE")?));
    megabytes("SLURM_MEM_PER_NODE").or_else(by_gpu).or_else(by_cpu)
}

/// Hands freed memory back to the system. The GNU allocator otherwise keeps what small blocks have left, and asks for more
/// for large ones.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is the type in `malloc.h`, and the call may be made at any time from any thread.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// This machine's name.
pub(crate) fn host() -> String {
    sysinfo::System::host_name().unwrap_or_default()
}

/// Whether this machine is known to have no such process.
pub(crate) fn has_ended(pid: u32) -> bool {
    // Where the first process is hidden, so are other users'.
    Path::new("/proc/1/stat").exists() && !Path::new(&format!("/proc/{pid}")).exists()
}

/// Seconds since 1970.
pub(crate) fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

/// The free space where a directory is or will be.
pub(crate) fn free_disk(directory: &Path) -> Option<u64> {
    std::path::absolute(directory).ok()?.ancestors().find_map(|folder| fs4::available_space(folder).ok())
}

/// The processor time that this process has used.
pub(crate) fn cpu_seconds() -> f64 {
    cpu_time::ProcessTime::try_now().map_or(0.0, |time| time.as_duration().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_is_found() {
        let files = |path: &Path| match path.to_str()? {
            "/proc/self/cgroup" => Some("3:cpu:/x\n0::/slurm/job\n".into()),
            "/sys/fs/cgroup/slurm/job/memory.max" => Some("max\n".into()),
            "/sys/fs/cgroup/slurm/memory.max" => Some("5000\n".into()),
            "/sys/fs/cgroup/memory.max" => Some("9000\n".into()),
            _ => None,
        };
        assert_eq!(cgroup_limit(files), Some(5000));
        let variables = |name: &str| match name {
            "SLURM_MEM_PER_CPU" => Some("100".into()),
            "SLURM_CPUS_ON_NODE" => Some("3".into()),
            _ => None,
        };
        assert_eq!(slurm_limit(Some(7), variables), Some(300 << 20));
        assert_eq!(slurm_limit(Some(7), |name| variables(name).filter(|_| name.contains("CPUS"))), Some(21));
        assert_eq!(slurm_limit(Some(7), |_| None), None);
        let gpus = |name: &str| if name.contains("GPU") { Some("4".into()) } else { variables(name) };
        assert_eq!(slurm_limit(Some(7), gpus), Some(16 << 20));
    }

    #[test]
    fn a_budget_rises_to_a_known_need_as_far_as_the_system_allows() {
        let limits = Limits { system: Some(900), slurm: Some(300) };
        assert_eq!([0, 250, 500, 5000].map(|needed| limits.budget(needed)), [200, 250, 500, 900]);
    }
}
