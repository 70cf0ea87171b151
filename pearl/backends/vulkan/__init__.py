"""The Vulkan backend, on wgpu (which is Metal on macOS).

Where wgpu differs from Pearl's contract, and the file that mends it:

- Queue writes land before the whole next submit: `encoder` stages them among the commands.
- A mapped buffer cannot be used: `resources` keeps a dirty range, which `queue` uploads at submit.
- Copies need rows of 256 bytes: `transfers` pads them, or copies row by row.
- A clear covers the attachment, and nothing makes mipmaps: `utility` draws both.
- Only a subset of SPIR-V is read: the frontend's `spirv_for_wgpu` rewrites each shader.
- A pipeline is tied to depth format, samples, a strip's index type and filtering: `pipeline` has variants.
- Before Mesa 23.1.2, lavapipe's indirect draws ignore the index offset: `lost_index_offset` draws them directly.
- Submitting an invalid command buffer aborts the process: `queue` drops it.
"""
