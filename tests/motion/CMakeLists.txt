troupe_tests(motion LINKS troupe::motion troupe::bake Highway::Highway)
target_include_directories(motion_tests PRIVATE "${PROJECT_SOURCE_DIR}/src/motion")
