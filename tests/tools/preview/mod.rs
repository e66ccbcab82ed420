//! `texloom preview`: its server from here, and its page in Chromium.

mod client;
mod frames;
mod guards;

use libtest_mimic::Trial;
use texloom::render::Adapter;

use crate::tool::{CHROMIUM, NODE, Tool, succeed, trial};

const SHELL: Tool = Tool { programs: &["sh"], probe: &["-c", "true"] };

pub fn trials() -> Vec<Trial> {
    let lacks_gpu = std::env::var_os("TEXLOOM_REQUIRE_GPU").is_none() && Adapter::all().is_empty();
    vec![
        trial("preview::token", &[], guards::every_route_needs_the_token),
        trial("preview::host_and_origin", &[], guards::only_its_own_host_and_origin_pass),
        trial("preview::fixed_routes", &[], guards::it_serves_only_the_page),
        trial("preview::bad_requests", &[], guards::bad_requests_are_refused_by_name),
        trial("preview::bad_command_line", &[], guards::a_bad_command_line_serves_nothing),
        trial("preview::same_pixels", &[SHELL], frames::the_command_and_the_download_give_the_pixels_shown),
        trial("preview::script_as_text", &[SHELL], frames::a_script_without_a_file_is_quoted_whole),
        trial("preview::short_command", &[SHELL], frames::the_command_names_only_what_differs),
        trial("preview::formats", &[], frames::the_download_comes_in_any_format),
        trial("preview::saves", &[], frames::it_follows_saves_and_keeps_the_last_good_version),
        trial("preview::values", &[], frames::pixels_give_values_warnings_and_errors),
        trial("preview::drafts", &[], frames::a_heavy_script_is_drafted_and_its_render_dropped),
        trial("preview::shaders", &[], frames::moving_a_slider_compiles_no_shader).with_ignored_flag(lacks_gpu),
        trial("preview::page", &[NODE, CHROMIUM], page),
    ]
}

fn page() {
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/preview/page.test.js");
    succeed(NODE.command().arg(tests).env("TEXLOOM", env!("CARGO_BIN_EXE_texloom")).env("WGPU_BACKEND", "noop"));
}
