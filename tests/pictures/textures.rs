//! The library renders into textures on a device that is not its own.

use libtest_mimic::{Failed, Trial};
use texloom::wgpu::{self, TextureFormat as Format, TextureUsages as Usage};
use texloom::{Device, Program, View};

use crate::engines::Engine;

const SCRIPT: &str = "
    param level = 0.25 in 0..1
    ramp = (floor(uv.x * resolution.x) + floor(uv.y * resolution.y) * 8) / 256 * level
    out one = ramp
    out two = vec2(ramp, 1 - ramp)
    out four = color(ramp, 0.5, 1, 0.25)";

pub fn trials(engines: &[Engine]) -> Vec<Trial> {
    let trials = |gpu: &Engine| {
        [
            gpu.trial("textures/formats", |_| every_format_holds_the_image()),
            gpu.trial("textures/frames", |_| frames_and_mips_share_one_shader()),
            gpu.trial("textures/faults", |_| values_are_checked_without_pixels()),
            gpu.trial("textures/refusals", |_| wrong_textures_are_refused()),
        ]
    };
    engines.last().into_iter().flat_map(trials).collect()
}

/// A program with a wgpu device, whose errors panic.
struct Game {
    device: wgpu::Device,
    queue: wgpu::Queue,
    shared: Device,
}

impl Game {
    fn new() -> Result<Game, Failed> {
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..plain });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let required_features = adapter.features() & wgpu::Features::TEXTURE_FORMAT_16BIT_NORM;
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Game { shared: Device::from_wgpu(&device, &queue), device, queue })
    }

    fn texture(&self, format: Format, [width, height]: [u32; 2], mip_level_count: u32, usage: Usage) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | Usage::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    fn read(&self, texture: &wgpu::Texture, mip_level: u32) -> Vec<u8> {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let length = size.width * texture.format().block_copy_size(None).unwrap();
        let stride = length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let bytes = u64::from(stride * size.height);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes,
            usage,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut commands = self.device.create_command_encoder(&Default::default());
        let level = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        commands.copy_texture_to_buffer(level, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, size);
        commands.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([commands.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let mapped = buffer.get_mapped_range(..).unwrap();
        mapped.chunks(stride as usize).flat_map(|row| row[..length as usize].to_vec()).collect()
    }
}

fn every_format_holds_the_image() -> Result<(), Failed> {
    let (game, program) = (Game::new()?, Program::new(SCRIPT)?);
    let bytes: fn(&View) -> Vec<u8> = |view| view.render::<u8>().unwrap().into_samples();
    let swapped = |view: &View| bytes(view).as_chunks().0.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect();
    let words = |view: &View| view.render::<u16>().unwrap().as_bytes().to_vec();
    let floats = |view: &View| view.render::<f32>().unwrap().as_bytes().to_vec();
    // The script's numbers are all exact as half floats.
    let half = |number: &f32| ((number.to_bits() >> 13).saturating_sub((127 - 15) << 10) as u16).to_le_bytes();
    let halves = |view: &View| view.render::<f32>().unwrap().samples().iter().flat_map(half).collect();
    type Expected<'a> = &'a dyn Fn(&View) -> Vec<u8>;
    let cases: [(Expected, &[Format]); 5] = [
        (&bytes, &[Format::R8Unorm, Format::Rg8Unorm, Format::Rgba8Unorm, Format::Rgba8UnormSrgb]),
        (&swapped, &[Format::Bgra8Unorm, Format::Bgra8UnormSrgb]),
        (&words, &[Format::R16Unorm, Format::Rg16Unorm, Format::Rgba16Unorm]),
        (&halves, &[Format::R16Float, Format::Rg16Float, Format::Rgba16Float]),
        (&floats, &[Format::R32Float, Format::Rg32Float, Format::Rgba32Float]),
    ];
    for (expected, formats) in cases {
        for &format in formats.iter().filter(|format| game.device.features().contains(format.required_features())) {
            let view = program
                .view()
                .device(&game.shared)
                .output(["one", "two", "", "four"][format.components() as usize - 1]);
            let texture = game.texture(format, [7, 5], 1, Usage::COPY_DST);
            view.render_to_texture(&texture)?;
            assert_eq!(game.read(&texture, 0), expected(&view.size(7, 5)), "{format:?}");
        }
    }
    // Several strips, of a number that is widened to a grey.
    let rows = Program::new("floor(uv.y * resolution.y) % 251 / 255")?;
    let texture = game.texture(Format::Bgra8Unorm, [1030, 2100], 1, Usage::COPY_DST);
    rows.view().device(&game.shared).render_to_texture(&texture)?;
    assert!(game.read(&texture, 0) == bytes(&rows.view().size(1030, 2100).rgba()));
    Ok(())
}

fn frames_and_mips_share_one_shader() -> Result<(), Failed> {
    let (game, mut program) = (Game::new()?, Program::new("param level = 1; level * 100 + time + p.x")?);
    let texture = game.texture(Format::R32Float, [4, 2], 3, Usage::COPY_DST);
    for (level, time) in [(1.0, 0.0), (2.0, 10.0), (3.0, 20.0)] {
        program.set("level", level)?.view().device(&game.shared).time(time).render_to_texture(&texture)?;
        for (mip_level, xs) in (0..).zip([&[0.25, 0.75, 1.25, 1.75].repeat(2)[..], &[0.5, 1.5], &[1.0]]) {
            let expected: Vec<u8> = xs.iter().flat_map(|x: &f32| (level * 100.0 + time + x).to_le_bytes()).collect();
            assert_eq!(game.read(&texture, mip_level), expected);
        }
    }
    assert_eq!(game.shared.shaders_compiled(), 1);
    Ok(())
}

fn values_are_checked_without_pixels() -> Result<(), Failed> {
    let script = "render tile: true\nparam freq = 4; param slope = 0\nassert freq < resolution.x / 8\nfbm(p * freq) + p.x * slope";
    let (game, mut program) = (Game::new()?, Program::new(script)?);
    let texture = game.texture(Format::R8Unorm, [64, 64], 1, Usage::COPY_DST);
    let mut line_of_first_message = |freq: i32, slope: i32| {
        let view = program.set("freq", freq)?.set("slope", slope)?.view().device(&game.shared);
        view.render_to_texture(&texture).map(|found| found.first().map(|warning| warning.place().line))
    };
    assert_eq!(line_of_first_message(4, 0)?, None);
    assert_eq!(line_of_first_message(0, 0)?, Some(4));
    assert_eq!(line_of_first_message(9, 0).unwrap_err().diagnostics()[0].place().line, 3);
    assert_eq!(line_of_first_message(4, 1).unwrap_err().diagnostics()[0].place().line, 4);
    // The second packs the rows of this format.
    assert_eq!(game.shared.shaders_compiled(), 2);
    Ok(())
}

fn wrong_textures_are_refused() -> Result<(), Failed> {
    let (game, other, program) = (Game::new()?, Game::new()?, Program::new("out tint = rgb(vec3(uv, 0))")?);
    let view = program.view().device(&game.shared);
    let texture = |game: &Game, format, usage| game.texture(format, [4, 4], 1, usage);
    let good = texture(&game, Format::Rgba8Unorm, Usage::COPY_DST);
    for (view, texture, message) in [
        (&program.view(), &good, "see `Device::from_wgpu`"),
        (&view.clone().size(8, 8), &good, "must be 8x8, as the view is"),
        (&view, &texture(&game, Format::Rgba8Unorm, Usage::TEXTURE_BINDING), "must have the usage `COPY_DST`"),
        (&view, &texture(&game, Format::R8Unorm, Usage::COPY_DST), "`tint`, which is a color"),
        (&view, &texture(&game, Format::Rgba8Uint, Usage::COPY_DST), "and not Rgba8Uint"),
        (&view, &texture(&other, Format::Rgba8Unorm, Usage::COPY_DST), "the GPU failed"),
    ] {
        let found = view.render_to_texture(texture).unwrap_err().to_string();
        assert!(found.contains(message), "{found}");
    }
    view.render_to_texture(&good)?;
    Ok(())
}
