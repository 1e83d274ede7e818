# How a module is declared. docs/architecture.md explains the groups.

function(troupe_add_folders)
    foreach(folder IN LISTS ARGN)
        if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# troupe_module(NAME GROUP group [USES module...] [LINKS library...])
# Makes troupe::NAME from the sources in the calling folder. LINKS are private: no public header may show them.
function(troupe_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "GROUP" "USES;LINKS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(troupe_${name} ${sources})
    add_library(troupe::${name} ALIAS troupe_${name})
    target_compile_features(troupe_${name} PUBLIC cxx_std_20)
    target_include_directories(troupe_${name}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
        PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    list(TRANSFORM arg_USES PREPEND troupe:: OUTPUT_VARIABLE used_targets)
    target_link_libraries(troupe_${name} PUBLIC ${used_targets} PRIVATE ${arg_LINKS})
    set_target_properties(troupe_${name} PROPERTIES
        TROUPE_GROUP "${arg_GROUP}" TROUPE_USES "${arg_USES}" TROUPE_LINKS "${arg_LINKS}")
    set_property(GLOBAL APPEND PROPERTY TROUPE_MODULES ${name})
endfunction()

# troupe_find_library(TARGET HEADER header LIBRARY name PACKAGE debian-package)
# For libraries that ship no CMake file, or not on every distribution.
function(troupe_find_library target)
    if(TARGET ${target})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;LIBRARY;PACKAGE" "")
    find_path(${arg_LIBRARY}_INCLUDE_DIR ${arg_HEADER})
    find_library(${arg_LIBRARY}_LIBRARY ${arg_LIBRARY})
    if(NOT ${arg_LIBRARY}_INCLUDE_DIR OR NOT ${arg_LIBRARY}_LIBRARY)
        message(FATAL_ERROR "${arg_LIBRARY} was not found. On Debian and Ubuntu it is in ${arg_PACKAGE}.")
    endif()
    add_library(${target} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION "${${arg_LIBRARY}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${arg_LIBRARY}_INCLUDE_DIR}")
endfunction()
