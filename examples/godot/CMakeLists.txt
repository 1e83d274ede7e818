# Builds the bridge, and puts a Godot project that is ready to run into `project` of the build folder:
#
#     cmake -B build -DGODOT_SOURCES=... && cmake --build build && godot3 --path build/project
cmake_minimum_required(VERSION 3.22)
project(TroupeGodot CXX)

set(GODOT_SOURCES "" CACHE PATH "The sources of Godot 3, of which only modules/gdnative is read")
set(gdnative "${GODOT_SOURCES}/modules/gdnative")
if(NOT EXISTS "${gdnative}/gdnative_api.json")
    message(FATAL_ERROR "Set GODOT_SOURCES to the sources of Godot 3. Troupe's scripts/debian-source can fetch them.")
endif()
if(NOT TARGET troupe::capi)
    find_package(troupe REQUIRED COMPONENTS capi)
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${Python3_EXECUTABLE}"
    "${PROJECT_SOURCE_DIR}/native/function_tables.py" "${gdnative}/gdnative_api.json" "${PROJECT_BINARY_DIR}/tables.h")
configure_file("${PROJECT_BINARY_DIR}/tables.h" include/godot_functions.h COPYONLY)

add_library(troupe_godot MODULE native/bridge.cpp native/godot3.cpp)
target_compile_features(troupe_godot PRIVATE cxx_std_20)
target_include_directories(troupe_godot SYSTEM PRIVATE "${gdnative}/include" "${PROJECT_BINARY_DIR}/include")
target_link_libraries(troupe_godot PRIVATE troupe::capi)
set_target_properties(troupe_godot PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/project/addons/troupe")

# The add-on holds its own copy of the C library, so that it can be moved and exported.
set(library_name "$<TARGET_FILE_NAME:troupe::capi>")
if(NOT WIN32)
    set(library_name "$<TARGET_SONAME_FILE_NAME:troupe::capi>")
    set_target_properties(troupe_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
endif()
add_custom_command(TARGET troupe_godot POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy
    "$<TARGET_FILE:troupe::capi>" "$<TARGET_FILE_DIR:troupe_godot>/${library_name}")

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" project/*)
foreach(file IN LISTS files)
    configure_file(${file} ${file} COPYONLY)
endforeach()
