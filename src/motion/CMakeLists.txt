troupe_module(motion GROUP faculties USES core nav LINKS Highway::Highway)
# The kernels use eight lanes at most, and keep vectors in structs, so scalable instruction sets are left out.
target_compile_definitions(troupe_motion PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1)|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
