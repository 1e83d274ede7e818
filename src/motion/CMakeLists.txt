troupe_find_library(Highway::Highway HEADER hwy/highway.h LIBRARY hwy PACKAGE libhwy-dev)

troupe_module(motion GROUP faculties USES core nav LINKS Highway::Highway)
# The kernels use eight lanes at most, so wider instruction sets would only add to the build.
target_compile_definitions(troupe_motion PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX2-1))")
