//! All that talks to wgpu: the adapter, the shaders, buffers, and dispatches that end soon.

use super::tuning::Tuning;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::options::Watch;
use crate::queens::join::quadrant::{DIAGONALS, ROWS};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use wgpu::BufferUsages;

/// The invocations in a workgroup, for which the shaders are laid out.
pub(super) const WORKGROUP: usize = 256;
/// A list has at most 2 to this power buckets, whose counters fill 8 KiB of workgroup memory.
pub(super) const MOST_BUCKET_BITS: u32 = 11;
/// The join's table, with four groups.
const LARGE_TABLE_BYTES: u32 = 32 << 10;
/// What a dispatch should take at most. A display's watchdog ends one after about 2 s.
const DISPATCH_TIME: Duration = Duration::from_millis(100);
/// The least and the most time between two looks at whether the device has finished.
const PAUSES: (Duration, Duration) = (Duration::from_micros(20), Duration::from_millis(2));

pub(super) fn failure(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Gpu, message)
}

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Count,
    Fill,
    Join,
}

/// The buffers, in the order of their bindings in the shaders.
#[derive(Clone, Copy)]
pub(super) enum Store {
    Tasks,
    Tallies,
    Slots,
    Keys,
    Strips,
    Quadrants,
}

const STORES: u32 = 6;

/// The work of one workgroup.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) words: [u32; 4],
    /// Roughly in proportion to its time.
    pub(super) cost: u64,
}

#[derive(Debug)]
pub(super) struct Device {
    pub(super) info: wgpu::AdapterInfo,
    /// As asked for, but within the device's limits.
    pub(super) tuning: Tuning,
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    pipelines: [wgpu::ComputePipeline; 3],
    /// The first error that wgpu reported outside a call's result, such as the loss of the device.
    fault: Arc<OnceLock<String>>,
}

impl Device {
    pub(super) fn open(mut tuning: Tuning) -> Result<Self> {
        let adapter = choose_adapter(tuning.adapter)?;
        let (info, limits) = (adapter.get_info(), adapter.limits());
        tuning.buffer_bytes =
            tuning.buffer_bytes.min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size);
        if limits.max_compute_workgroup_storage_size < LARGE_TABLE_BYTES {
            tuning.groups = 8;
        }
        let wanted = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| failure(format!("{} cannot be opened: {error}", info.name)))?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device
            .set_device_lost_callback(move |_, why| drop(on_loss.set(format!("the device was lost. {why}"))));

        let layout = bind_group_layout(&device);
        let (list, join) = (include_str!("list.wgsl"), include_str!("join.wgsl"));
        let pipelines = [(list, "count"), (list, "fill"), (join, "join")]
            .map(|(source, entry)| compile(&device, &layout, source, entry, tuning.groups));
        let device = Device { info, tuning, device, queue, layout, pipelines, fault };
        device.check_earlier_calls().map(|()| device)
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        failure(format!("{} failed: {}", self.info.name, cause.to_string().trim_end()))
    }

    fn check_earlier_calls(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(self.error(fault)))
    }

    /// Fails if `result` or any earlier call did.
    fn check<T>(&self, result: std::result::Result<T, impl std::fmt::Display>) -> Result<T> {
        self.check_earlier_calls().and(result.map_err(|error| self.error(error)))
    }

    fn submit(&self, commands: Option<wgpu::CommandBuffer>) -> Result<()> {
        self.check(self.queue.submit(commands).ok_or("it took no more work")).map(drop)
    }

    /// Runs the recorded commands, and waits for what their callback sends to `done`.
    ///
    /// wgpu's `Device::poll` would panic if the device were lost meanwhile. An empty submission runs the
    /// callbacks too, and reports a loss.
    fn finish<T>(&self, commands: wgpu::CommandEncoder, done: &Receiver<T>) -> Result<T> {
        let started = Instant::now();
        self.submit(Some(commands.finish()))?;
        loop {
            match done.try_recv() {
                Err(TryRecvError::Empty) => {
                    std::thread::sleep((started.elapsed() / 16).clamp(PAUSES.0, PAUSES.1))
                }
                sent => return self.check(sent),
            }
            self.submit(None)?;
        }
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    fn storage(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    #[cfg(test)]
    pub(super) fn lose(&self) {
        self.device.destroy();
    }
}

fn choose_adapter(position: usize) -> Result<wgpu::Adapter> {
    let mut adapters = Vec::new();
    if !wgpu::Instance::enabled_backend_features().is_empty() {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    }
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::Cpu => 3,
        _ => 2,
    });
    if adapters.is_empty() {
        return Err(failure(
            "no GPU was found: install its Vulkan, Metal or DirectX 12 driver, or count on the CPU",
        ));
    }
    adapters.get(position).cloned().ok_or_else(|| {
        let names: Vec<_> = adapters
            .iter()
            .enumerate()
            .map(|(i, adapter)| format!("{i} is {}", adapter.get_info().name))
            .collect();
        failure(format!("there is no adapter {position}: {}", names.join("; ")))
    })
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entries = Vec::from_iter((0..STORES).map(|binding| {
        let is_written = (Store::Tallies as u32..=Store::Keys as u32).contains(&binding);
        let ty = wgpu::BufferBindingType::Storage { read_only: !is_written };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    }));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn compile(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    source: &str,
    entry: &str,
    groups: u32,
) -> wgpu::ComputePipeline {
    let source = format!(
        "{source} const WORKGROUP = {WORKGROUP}u; const MOST_BUCKET_BITS = {MOST_BUCKET_BITS}u; \
         const GROUPS = {groups}u; const ROWS = {ROWS}u; const DIAGONALS = {DIAGONALS}u;"
    );
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(layout)], ..Default::default() };
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: Some(&device.create_pipeline_layout(&layout)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(entry), source }),
        entry_point: Some(entry),
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}

/// One thread's buffers on the device.
pub(super) struct Workspace<'a> {
    device: &'a Device,
    buffers: [wgpu::Buffer; STORES as usize],
    /// For each kernel, the cost that one dispatch may have. It starts low, and follows the times measured.
    budgets: [u64; 3],
}

impl<'a> Workspace<'a> {
    pub(super) fn new(device: &'a Device) -> Self {
        Workspace { device, buffers: std::array::from_fn(|_| device.storage(256)), budgets: [1 << 22; 3] }
    }

    /// Makes room for this many words. What the store held may be lost.
    pub(super) fn reserve(&mut self, store: Store, words: usize) {
        let (buffer, bytes) = (&mut self.buffers[store as usize], 4 * words as u64);
        if buffer.size() < bytes {
            *buffer = self
                .device
                .storage(bytes.next_power_of_two().min(self.device.tuning.buffer_bytes).max(bytes));
        }
    }

    pub(super) fn write_at(&self, store: Store, word: usize, words: &[u32]) {
        self.device.queue.write_buffer(
            &self.buffers[store as usize],
            4 * word as u64,
            bytemuck::cast_slice(words),
        );
    }

    pub(super) fn write(&mut self, store: Store, words: &[u32]) {
        self.reserve(store, words.len());
        self.write_at(store, 0, words);
    }

    pub(super) fn read(&self, store: Store, words: usize) -> Result<Vec<u32>> {
        let (device, bytes) = (self.device, 4 * words as u64);
        let copy = device.buffer(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut commands = device.device.create_command_encoder(&Default::default());
        commands.copy_buffer_to_buffer(&self.buffers[store as usize], 0, &copy, 0, bytes);
        let (sender, mapped) = mpsc::channel();
        commands
            .map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        device.check(device.finish(commands, &mapped)?)?;
        Ok(bytemuck::pod_collect_to_vec(&device.check(copy.get_mapped_range(..))?))
    }

    /// Runs one workgroup for each task, and makes sure that each ran to its end. Returns the
    /// `tallies` words that they added up, or `None` if `watch` stopped them.
    pub(super) fn run(
        &mut self,
        kernel: Kernel,
        tasks: &[Task],
        tallies: usize,
        watch: &Watch,
    ) -> Result<Option<Vec<u32>>> {
        let most =
            self.device.device.limits().max_compute_workgroups_per_dimension.min(u16::MAX.into()) as usize;
        self.write(Store::Tallies, &vec![0; 1 + tallies]);
        let mut left = tasks;
        while !left.is_empty() {
            if watch.check().is_err() {
                return Ok(None);
            }
            let (budget, mut len, mut cost) = (self.budgets[kernel as usize], 0, 0);
            while len < left.len().min(most) && cost < budget {
                (len, cost) = (len + 1, cost + left[len].cost);
            }
            let started = Instant::now();
            self.dispatch(kernel, &left[..len])?;
            left = &left[len..];
            let overrun = started.elapsed().div_duration_f64(DISPATCH_TIME);
            if overrun > 1.0 || cost >= budget {
                self.budgets[kernel as usize] = 1 + (cost as f64 / overrun.max(0.5)) as u64;
            }
        }
        let tallies = self.read(Store::Tallies, 1 + tallies)?;
        let (finished, all) = (tallies[0], tasks.len());
        if finished as usize != all {
            return Err(self.device.error(format!("it finished only {finished} of {all} workgroups")));
        }
        Ok(Some(tallies[1..].to_vec()))
    }

    fn dispatch(&mut self, kernel: Kernel, tasks: &[Task]) -> Result<()> {
        self.write(Store::Tasks, &Vec::from_iter(tasks.iter().flat_map(|task| task.words)));
        let Device { device, layout, pipelines, .. } = self.device;
        let entries =
            Vec::from_iter((0..).zip(&self.buffers).map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            }));
        let bindings =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        let mut commands = device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipelines[kernel as usize]);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(tasks.len() as u32, 1, 1);
        drop(pass);
        let (sender, done) = mpsc::channel();
        commands.on_submitted_work_done(move || _ = sender.send(()));
        self.device.finish(commands, &done)
    }
}
