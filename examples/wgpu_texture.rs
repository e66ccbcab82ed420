//! Animates a texture on a game's own wgpu device: `cargo run --release --example wgpu_texture`.

use texloom::{Device, Program, wgpu};

const LAVA: &str = "
    param heat = 0.5 in 0..1
    flow = fbm(vec3(p * 4, time * 0.2), 5)
    lava = ramp(flow + heat - 0.5, #1a0f0d, #c8320a, #ffd24a, at: [0.45, 0.6, 0.85])";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("lava"),
        size: wgpu::Extent3d { width: 256, height: 256, depth_or_array_layers: 1 },
        mip_level_count: 9,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let gpu = Device::from_wgpu(&device, &queue);
    let mut lava = Program::new(LAVA)?;
    for frame in 0..30 {
        let time = frame as f32 / 60.0;
        lava.set("heat", 0.5 + 0.1 * time.sin())?;
        lava.view().device(&gpu).time(time).render_to_texture(&texture)?;
        // The game draws its frame here. What it submits to `queue` sees the new texture.
    }
    device.poll(wgpu::PollType::wait_indefinitely())?;
    println!("30 frames on {}; shaders compiled: {}", gpu.name(), gpu.shaders_compiled());
    Ok(())
}
