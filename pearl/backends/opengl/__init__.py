"""The OpenGL backend, for version 3.3 core and later.

`systems` makes the context. moderngl reports on it and links programs; the rest goes
through one table of entry points, so that all state passes through one shadow.

Where OpenGL differs from Pearl's contract:

- Clip depth is -1..1: clip control makes it 0..1, or else the vertex shader ends by remapping it.
- The last vertex provokes, colours dither, cube faces have seams and rows are padded: all set once.
- Clears and blits obey the scissor and the write masks, so each sets them.
- New storage is undefined, so it is filled with zeros: a multisampled texture when it is first attached.
- sRGB conversion is a switch, which is on for passes and off for copies.
- There are no bundles, so `bundles` keeps a list of the calls.
- `gl_InstanceID` leaves out the first instance, which the shader adds back.
- An indirect draw ignores the index offset, so such indices are first copied to a buffer's start.
- Without texture views or ranged texel buffers (macOS), a part of a texture or of a texel buffer is copied.
- `glBufferSubData` may wait for every draw that reads the buffer. So where nothing can stay mapped (macOS),
  a flush maps its range without synchronising, and a write goes through a buffer of its own.
- Calls go to whichever context is current, so each call, or a whole pass, borrows the thread and gives it back.
"""
