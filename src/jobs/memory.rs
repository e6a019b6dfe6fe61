//! How much more memory this process may take.

use std::fs::read_to_string;
use std::path::Path;

pub(super) fn free_bytes() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    system.available_memory().min(room_in_groups(Path::new("/")).unwrap_or(u64::MAX))
}

/// The least room under the limit of any control group around this process. Slurm and systemd set theirs on
/// a nested group, and often not on the innermost.
fn room_in_groups(root: &Path) -> Option<u64> {
    let memberships = read_to_string(root.join("proc/self/cgroup")).ok()?;
    let room_on = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, limits, in_use): (_, &[_], _) = match controllers {
            "" => ("sys/fs/cgroup", &["memory.max", "memory.high"], "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"], "total_rss ")
            }
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |file| read_to_string(root.join(mount).join(group).join(file)).unwrap_or_default();
            let limit: u64 = limits.iter().filter_map(|file| read(file).trim().parse().ok()).min()?;
            // Cached files count towards the limit too, but they give way.
            let used = read(&"memory.stat").lines().find_map(|line| line.strip_prefix(in_use)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    };
    memberships.lines().filter_map(room_on).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [("../../../proc/self/cgroup", memberships)].iter().chain(files) {
            let path = root.path().join("sys/fs/cgroup").join(name);
            std::fs::create_dir_all(root.path().join("sys/fs/cgroup")).unwrap();
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        room_in_groups(root.path())
    }

    #[test]
    fn the_tightest_group_on_the_way_to_the_root_counts() {
        let slurm = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job_7/memory.max", "2000\n"),
            ("slurm/job_7/memory.stat", "anon 300\nfile 1500\nanon_thp 9\n"),
            ("slurm/job_7/step_0/memory.max", "max\n"),
            ("slurm/job_8/memory.max", "10\n"),
        ];
        assert_eq!(room("0::/slurm/job_7/step_0\n", &slurm), Some(1700));
        assert_eq!(room("0::/user.slice\n", &slurm), None);
        assert_eq!(room("0::/a:b\n", &[("a:b/memory.high", "50\n"), ("a:b/memory.max", "70\n")]), Some(50));
    }

    #[test]
    fn version_1_and_containers_are_read_too() {
        let job =
            [("memory/job/memory.limit_in_bytes", "800\n"), ("memory/job/memory.stat", "total_rss 100\n")];
        assert_eq!(room("5:cpu,cpuacct:/other\n4:memory:/job/task\n0::/\n", &job), Some(700));
        // A container sees its own group at the root, whatever its name outside.
        assert_eq!(room("4:memory:/docker/1f\n", &[("memory/memory.limit_in_bytes", "64\n")]), Some(64));
    }
}
