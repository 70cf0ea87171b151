#!/usr/bin/env bash
# on-driver.sh DRIVER COMMAND...   Runs a command on another driver or system, on Debian or Ubuntu for x86-64.
#
#   swiftshader      Google's Vulkan rasteriser, which shares no code with Mesa, under a current validation layer
#   zink, softpipe   Mesa's other OpenGL drivers that need no GPU
#   wayland          As a native client of weston, with no X server in sight
#   wine             Windows CPython with this checkout. COMMAND is Python's arguments. It needs micromamba
#
# Debian's packages are installed. The rest is unpacked into ~/.cache/pearl-drivers, which may be deleted.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
home=${XDG_CACHE_HOME:-$HOME/.cache}/pearl-drivers
mkdir -p "$home"
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$home}

need() { "$checkout/tools/install-drivers.sh" "$@" >&2; }

windows_path() { echo "Z:${1//\//\\}"; }

on_swiftshader() {
    # Debian has both only as parts of Chromium, so that package is unpacked and not installed.
    local lib=$home/chromium/usr/lib/chromium
    if [ ! -f "$home/chromium/layer.json" ]; then
        (cd "$home" && apt-get download -qq chromium-common && dpkg -x chromium-common*.deb chromium) >&2
        rm "$home"/chromium-common*.deb
        cat >"$home/chromium/layer.json" <<JSON
{"file_format_version": "1.2.0", "layer": {
    "name": "VK_LAYER_KHRONOS_validation", "type": "GLOBAL", "description": "Chromium's build",
    "library_path": "$lib/libVkLayer_khronos_validation.so", "api_version": "1.4.330", "implementation_version": "1"}}
JSON
    fi
    VK_ICD_FILENAMES=$lib/vk_swiftshader_icd.json VK_LAYER_PATH=$home/chromium \
        VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_KHRONOS_VALIDATION_VALIDATE_SYNC=true \
        VK_LAYER_SETTINGS_PATH=$checkout/tests/support/vk_layer_settings.txt "$@"
}

on_wayland() {
    XDG_RUNTIME_DIR=$(mktemp -d)
    # Headless, weston has no seat, on which GLFW crashes. So it runs in a window of X's.
    weston --backend=x11-backend.so --use-pixman --no-config --socket=pearl --idle-time=0 >"$home/weston.log" 2>&1 &
    trap "kill $!; wait; rm -r '$XDG_RUNTIME_DIR'" EXIT
    timeout 60 sh -c "until [ -S '$XDG_RUNTIME_DIR/pearl' ]; do sleep 0.1; done" || { cat "$home/weston.log"; exit 1; }
    env -u DISPLAY WESTON_DISPLAY="$DISPLAY" WAYLAND_DISPLAY=pearl XDG_SESSION_TYPE=wayland "$@"
}

make_windows() {
    micromamba create -q -y -r "$home/mamba" -p "$home/winpy" --platform win-64 -c conda-forge python=3.11
    wine wineboot -i
    wine winecfg -v win10
    # Wine 8 lacks bcryptprimitives.dll, from which wgpu imports one function. This one forwards it.
    cd "$home"
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >forward.def
    as -o empty.o </dev/null
    objcopy -O pe-x86-64 empty.o empty.obj
    ld -m i386pep --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" empty.obj forward.def
    touch windows.done
}

on_wine() {
    # Wine 8's ucrtbase lacks crealf, so Python's own is used. A crash must not wait in the debugger.
    export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=;ucrtbase=n,b' LANG=C.UTF-8
    export WINEPATH=$(windows_path "$home/winpy/Library/bin") PYTHONPATH=$(windows_path "$checkout")
    [ -f "$home/windows.done" ] || (make_windows) >&2
    # uv, unlike pip, reads the dependencies' markers as Windows would.
    "$checkout/.venv/bin/python" -m uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --target "$home/winpy/Lib/site-packages" -r "$checkout/pyproject.toml" pytest hypothesis nbtlib >&2
    # Windows Python cannot start on a Unix terminal or socket, but can on pipes.
    : | wine "$home/winpy/python.exe" "$@" 2>&1 | cat
}

# A screen of its own, so that no window opens on the desktop.
on_a_screen() { PEARL_ON_A_SCREEN=1 exec xvfb-run -a -s "-screen 0 1280x800x24 -noreset" "$0" "$@"; }

case ${1:-} in
swiftshader) on_swiftshader "${@:2}" ;;
zink | softpipe) GALLIUM_DRIVER=$1 LIBGL_ALWAYS_SOFTWARE=1 "${@:2}" ;;
wayland)
    [ -n "${PEARL_ON_A_SCREEN:-}" ] || { need weston xvfb xauth; on_a_screen "$@"; }
    on_wayland "${@:2}"
    ;;
wine)
    [ -n "${PEARL_ON_A_SCREEN:-}" ] || { need wine wine64 binutils xvfb xauth; on_a_screen "$@"; }
    on_wine "${@:2}"
    ;;
*)
    sed -n '2,9s/^# \?//p' "$0" >&2
    exit 2
    ;;
esac
