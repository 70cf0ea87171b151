"""Dear ImGui, drawn by Pearl and given its window's input. It needs `pip install imgui-bundle`.

Type in the field, and Enter prints the line.
"""

import argparse
import ctypes
import itertools
import time
from typing import Any

import numpy as np
from imgui_bundle import imgui

import pearl
from pearl.api import (
    BlendFunction,
    FilterMode,
    Glsl,
    GpuFormat,
    GpuTexture,
    IndexType,
    RenderPipeline,
    TextureUsage,
    VertexFormat,
    WindowSpec,
)
from pearl.toolkit import RenderSystem, RenderTarget
from pearl.window import (
    Action,
    ButtonEvent,
    CursorEvent,
    Event,
    FocusEvent,
    Key,
    KeyEvent,
    Modifiers,
    MouseButton,
    ScrollEvent,
    TextEvent,
    Window,
)

VERTEX = """#version 410
layout(std140) uniform Screen { vec2 size; };
layout(location = 0) in vec2 Position;
layout(location = 1) in vec2 UV;
layout(location = 2) in vec4 Color;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;
void main() {
    gl_Position = vec4((Position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = UV;
    color = Color;
}"""
FRAGMENT = """#version 410
uniform sampler2D Texture;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;
void main() { result = color * texture(Texture, uv); }"""
PIPELINE = (
    RenderPipeline.builder()
    .with_vertex_shader(Glsl(VERTEX))
    .with_fragment_shader(Glsl(FRAGMENT))
    .with_uniform("Screen")
    .with_sampler("Texture")
    .with_vertex_bindings(
        VertexFormat.of(Position=GpuFormat.RG32_FLOAT, UV=GpuFormat.RG32_FLOAT, Color=GpuFormat.RGBA8_UNORM)
    )
    .with_color_target(blend=BlendFunction.TRANSLUCENT)
    .with_cull(False)
    .build("imgui")
)
INDEX_TYPE = IndexType.SHORT if imgui.INDEX_SIZE == 2 else IndexType.INT
MODIFIERS = {
    Modifiers.SHIFT: (imgui.Key.mod_shift, Key.LEFT_SHIFT, Key.RIGHT_SHIFT),
    Modifiers.CONTROL: (imgui.Key.mod_ctrl, Key.LEFT_CONTROL, Key.RIGHT_CONTROL),
    Modifiers.ALT: (imgui.Key.mod_alt, Key.LEFT_ALT, Key.RIGHT_ALT),
    Modifiers.SUPER: (imgui.Key.mod_super, Key.LEFT_SUPER, Key.RIGHT_SUPER),
}


def imgui_key(key: Key) -> imgui.Key | None:
    """Most keys have nearly the same name in both."""
    name = key.name.lower().replace("control", "ctrl").replace("digit", "")
    name = name.replace("kp_", "keypad" if key.digit is not None else "keypad_")
    return imgui.Key.__members__.get(name) or imgui.Key.__members__.get(f"{name}_arrow")


def pass_on(event: Event, io: imgui.IO) -> None:
    """Tell ImGui of one event. Keys edit and steer; only text events type."""
    match event:
        case TextEvent(text):
            io.add_input_characters_utf8(text)
        case KeyEvent(key, Action.PRESS | Action.RELEASE as action, held):
            down = action is Action.PRESS
            for modifier, (flag, *keys) in MODIFIERS.items():
                io.add_key_event(flag, down if key in keys else modifier in held)
            if known := imgui_key(key):
                io.add_key_event(known, down)
        case ButtonEvent(button, action) if button is not MouseButton.OTHER:
            io.add_mouse_button_event(button.value, action is Action.PRESS)
        case CursorEvent(x, y):
            io.add_mouse_pos_event(x, y)
        case ScrollEvent(dx, dy):
            io.add_mouse_wheel_event(dx, dy)
        case FocusEvent(focused):
            io.add_focus_event(focused)


class Painter:
    """Draws ImGui's lists, and keeps the textures that it asks for."""

    def __init__(self, system: RenderSystem) -> None:
        self.system = system
        self.textures: dict[int, GpuTexture] = {}
        self.ids = itertools.count(1)
        flags = imgui.BackendFlags_
        imgui.get_io().backend_flags |= flags.renderer_has_textures | flags.renderer_has_vtx_offset

    def update(self, wanted: imgui.ImTextureData) -> None:
        status = imgui.ImTextureStatus
        if wanted.status == status.want_create:
            wanted.set_tex_id(next(self.ids))
            usage = TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST
            self.textures[wanted.tex_id] = self.system.device.create_texture(
                "imgui", usage, GpuFormat.RGBA8_UNORM, wanted.width, wanted.height
            )
        if wanted.status in (status.want_create, status.want_updates):
            self.system.encoder.write_to_texture(self.textures[wanted.tex_id], wanted.get_pixels_array())
            wanted.set_status(status.ok)
        elif wanted.status == status.want_destroy:
            self.textures.pop(wanted.tex_id).close()
            wanted.set_tex_id(0)
            wanted.set_status(status.destroyed)

    def draw(self, lists: imgui.ImDrawData, target: RenderTarget) -> None:
        for texture in imgui.get_platform_io().textures:
            self.update(texture)
        system, (width, height) = self.system, target.size
        upload, sampler = (
            system.encoder.transient_memory.upload,
            system.samplers.clamp_to_edge(FilterMode.LINEAR),
        )
        with target.render_pass("imgui") as render_pass:
            render_pass.set_pipeline(system.get_compiled_pipeline(PIPELINE))
            render_pass.set_uniform("Screen", upload(np.array([width, height, 0, 0], np.float32)))
            for each in lists.cmd_lists:
                render_pass.set_vertex_buffer(0, upload(contents(each.vtx_buffer, imgui.VERTEX_SIZE)))
                render_pass.set_index_buffer(upload(contents(each.idx_buffer, imgui.INDEX_SIZE)), INDEX_TYPE)
                for command in each.cmd_buffer:
                    # ImGui counts rows from the top, and Pearl from the bottom.
                    corners = np.clip([*command.clip_rect], 0, [width, height] * 2).astype(int)
                    left, top, right, bottom = corners.tolist()
                    if left < right and top < bottom:
                        render_pass.enable_scissor(left, height - bottom, right - left, bottom - top)
                        render_pass.set_uniform("Texture", self.textures[command.get_tex_id()], sampler)
                        render_pass.draw_indexed(
                            command.elem_count, 1, command.idx_offset, command.vtx_offset
                        )


def contents(vector: Any, item_size: int) -> bytes:
    return ctypes.string_at(vector.data_address(), vector.size() * item_size)


class Form:
    """A text field, and the colour behind it."""

    def __init__(self) -> None:
        self.text, self.sky = "", [0.2, 0.4, 0.6]

    def show(self) -> None:
        imgui.set_next_window_pos((20, 20), imgui.Cond_.first_use_ever)
        imgui.begin("Dear ImGui on Pearl", flags=imgui.WindowFlags_.always_auto_resize)
        entered, self.text = imgui.input_text("Text", self.text, imgui.InputTextFlags_.enter_returns_true)
        if entered:
            print(self.text, flush=True)
        _, self.sky = imgui.color_edit3("Sky", self.sky)
        imgui.end()


def main(frames: int | None) -> None:
    with pearl.create_device(window=WindowSpec("Pearl", 480, 360)) as device:
        window, surface, system = Window.of(device), device.surface, RenderSystem(device)
        imgui.create_context()
        io, platform = imgui.get_io(), imgui.get_platform_io()
        io.set_ini_filename("")
        platform.platform_get_clipboard_text_fn = lambda _: window.clipboard
        platform.platform_set_clipboard_text_fn = lambda _, text: setattr(window, "clipboard", text)
        # ImGui works in pixels here, as Pearl's events do, so a dense screen needs a larger style.
        imgui.get_style().scale_all_sizes(window.content_scale)
        imgui.get_style().font_scale_dpi = window.content_scale
        painter, form, target = Painter(system), Form(), RenderTarget(device, "frame", 1, 1, depth=False)
        last = time.perf_counter()
        for _ in itertools.islice(itertools.count(), frames):
            for event in window.poll_events(wait=0.1 if window.minimized else 0):
                pass_on(event, io)
            if window.should_close:
                break
            if window.minimized:
                continue
            size, now = window.framebuffer_size, time.perf_counter()
            if target.size != size or surface.configuration is None:
                surface.configure(*size)
                target.resize(*size)
            io.display_size, io.delta_time, last = size, now - last, now
            imgui.new_frame()
            form.show()
            imgui.render()
            target.clear((*form.sky, 1))
            painter.draw(imgui.get_draw_data(), target)
            if surface.acquire_next_texture():
                surface.blit_from_texture(target.color)
                surface.present()
            system.end_frame()
        imgui.destroy_context()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int)
    main(parser.parse_args().frames)
