find_package(GTest REQUIRED)

find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(troupe_test_support INTERFACE)
target_include_directories(troupe_test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(troupe_test_support INTERFACE GTest::gtest_main GTest::gmock rapidcheck)
# The library under test is optimised; optimising the tests' own code would only double their build time.
target_compile_options(troupe_test_support INTERFACE -O0)

add_library(brain_rig STATIC support/rig.cpp)
target_link_libraries(brain_rig PUBLIC troupe::brain PRIVATE troupe_test_support)

add_library(plain_collision STATIC EXCLUDE_FROM_ALL support/plain_collision.cpp)
target_link_libraries(plain_collision PUBLIC troupe::core)

# troupe_tests(NAME [SOURCES file...] [LINKS library...]) makes NAME_tests, by default from the sources in the calling folder.
# Tests with "Threads" in their name also run under ThreadSanitizer.
function(troupe_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    if(NOT arg_SOURCES)
        file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
    endif()
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE troupe_test_support ${arg_LINKS})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

if(TROUPE_BUILD_PLUGINS)
    find_package(nlohmann_json REQUIRED)
    add_library(test_json STATIC support/json.cpp)
    target_link_libraries(test_json PRIVATE nlohmann_json::nlohmann_json troupe_test_support)
    file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
    list(TRANSFORM suites REPLACE /CMakeLists.txt$ "")
else()
    add_library(troupe::collision ALIAS plain_collision)
    set(suites core nav motion sense query combat spawn brain society nodes world allocation pinned capi)
endif()
troupe_add_folders(${suites})
