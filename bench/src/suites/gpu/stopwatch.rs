//! Opens the best adapter, and times compute passes on it.

use std::time::Instant;

use texloom_render::wgpu::{self, BufferUsages as Usage};

use crate::timing::best;

pub struct Stopwatch {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// `None` where the adapter has no timestamps.
    timestamps: Option<wgpu::QuerySet>,
}

impl Stopwatch {
    pub fn open() -> Option<Stopwatch> {
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..plain }.with_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).expect("the adapter opens");
        let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let timestamps = (!required_features.is_empty()).then(|| device.create_query_set(&queries));
        Some(Stopwatch { device, queue, timestamps })
    }

    /// How it measures.
    pub fn method(&self) -> &'static str {
        if self.timestamps.is_some() { "timestamp queries" } else { "the host's clock" }
    }

    pub fn buffer(&self, size: u64, usage: Usage) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// The seconds that the device spends on what `record` dispatches, at best.
    pub fn time(&self, record: impl Fn(&mut wgpu::ComputePass)) -> f64 {
        best(|| {
            let timestamp_writes = self.timestamps.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            });
            let mut commands = self.device.create_command_encoder(&Default::default());
            record(&mut commands.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes }));
            let elapsed = self.run(commands);
            self.timestamps.as_ref().map_or(elapsed, |timestamps| self.between(timestamps))
        })
    }

    /// The seconds from submitting to the end.
    fn run(&self, commands: wgpu::CommandEncoder) -> f64 {
        let (commands, start) = (commands.finish(), Instant::now());
        self.queue.submit([commands]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device finishes");
        start.elapsed().as_secs_f64()
    }

    fn between(&self, timestamps: &wgpu::QuerySet) -> f64 {
        let [resolved, readback] = [Usage::QUERY_RESOLVE | Usage::COPY_SRC, Usage::MAP_READ | Usage::COPY_DST]
            .map(|usage| self.buffer(16, usage));
        let mut commands = self.device.create_command_encoder(&Default::default());
        commands.resolve_query_set(timestamps, 0..2, &resolved, 0);
        commands.copy_buffer_to_buffer(&resolved, 0, &readback, 0, None);
        commands.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
        self.run(commands);
        let [start, end]: [u64; 2] =
            bytemuck::pod_read_unaligned(&readback.get_mapped_range(..).expect("it is mapped"));
        end.saturating_sub(start) as f64 * f64::from(self.queue.get_timestamp_period()) * 1e-9
    }
}
