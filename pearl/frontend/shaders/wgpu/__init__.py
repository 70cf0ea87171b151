"""Shaders put into the subset of SPIR-V that wgpu reads, for any backend that is built on it.

- Clip y is flipped, and texel buffers and composite varyings are missing: `lowering` rewrites the GLSL.
- A two-row matrix in a block has the wrong stride: `wide_matrices` gives it four rows.
- Textures and samplers are separate: `separate_samplers` rewrites the SPIR-V.
- A block of built-ins comes out as invalid SPIR-V: `separate_built_ins` takes it apart.
- A parameter cannot be a sampler that compares: `shadow_parameters` copies the function for each uniform.
- A large array's zeros take minutes to compile: `tables` takes it apart where it can.
- Some valid SPIR-V is refused or misread: `repairs` puts it another way.
"""
