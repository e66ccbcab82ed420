//! Draws exported WGSL through its own entry points, as a game would, and compares it with a render.

use libtest_mimic::Failed;
use texloom::codegen::{export, wgsl};
use texloom::lang::{Canvas, Options, Program, Size, Tile};
use texloom::render::{Binding, Cpu, Depth, Device};
use wgpu::util::DeviceExt;

use crate::engines;
use crate::picture::{self, Picture};

#[path = "../conformance/exported.rs"]
mod exported;

/// Its parameters need padding between them, and it is neither symmetric nor square.
const SCRIPT: &str = "
    param scale = 3
    param tint = #a8583c
    param offset = vec2(0.3, 0.1)
    stone = ramp(warp(fbm(p * scale + offset + time)) * uv.y, tint, base)";
/// A row is then the 256 bytes that a copy must be aligned to.
const WIDTH: u32 = 64;
const HEIGHT: u32 = 40;

fn outlined(script: &str, tile: Option<Tile>) -> Result<Program, Failed> {
    let compiled = picture::compiled(script, &Options { tile, ..exported::options() })?;
    compiled.program.ok_or("it does not compile".into())
}

/// A script's functions and loops must mean what it does, tiled or not.
pub fn keeps_its_values(script: &str) -> Result<(), Failed> {
    [Some(Tile::NONE), Some(Tile::BOTH)]
        .into_iter()
        .try_for_each(|tile| exported::check(&outlined(script, tile)?, &Canvas::default()))
}

pub fn draws_what_render_does() -> Result<(), Failed> {
    let program = outlined(SCRIPT, None)?;
    let canvas = Canvas { size: Size::new(WIDTH.into(), HEIGHT.into())?, seed: 7, time: 1.25, ..Canvas::default() };
    let shader = String::from_utf8(export::export(&program, &canvas, &export::Options::default())?)?;
    let header = [WIDTH as f32, HEIGHT as f32, canvas.time, 0.25].map(f32::to_bits);
    let uniforms = [&header[..], &[canvas.seed, program.slots[0], 0, 0], &program.slots[1..], &[0, 0]].concat();
    let drawn = draw(&shader, "fragment_stone", &uniforms)?;

    let plan = engines::plan(&program, canvas, Depth::U8, Binding::Parameters);
    let samples = Device::Cpu(Cpu::default()).render(&plan)?.0.swap_remove(0);
    let without_alpha: Vec<u8> = drawn.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    Picture { size: canvas.size, layout: plan.layouts()[0], samples }.agrees_with(&without_alpha)
}

fn draw(shader: &str, entry_point: &str, uniforms: &[u32]) -> Result<Vec<u8>, Failed> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(wgsl::validate(shader)?));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    };
    let uniforms = buffer(bytemuck::cast_slice(uniforms), wgpu::BufferUsages::UNIFORM);
    let readback =
        buffer(&[0; (WIDTH * HEIGHT * 4) as usize], wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }];
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let mut commands = device.create_command_encoder(&Default::default());
    let view = &target.create_view(&Default::default());
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    })];
    let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(WIDTH * 4), rows_per_image: None };
    commands.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &readback, layout },
        target.size(),
    );
    commands.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
    queue.submit([commands.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(readback.get_mapped_range(..)?.to_vec())
}
