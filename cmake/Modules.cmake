# How a module is declared. docs/architecture.md explains the groups.
include(Dependencies)

function(troupe_add_folders)
    foreach(folder IN LISTS ARGN)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Makes the targets of libraries that Dependencies.cmake knows, or stops.
function(troupe_require)
    foreach(library IN LISTS ARGN)
        troupe_find(${library})
        if(NOT TARGET ${library})
            message(FATAL_ERROR "${library} was not found. On Debian and Ubuntu it is in ${troupe_package}.")
        endif()
    endforeach()
endfunction()

# troupe_module(NAME GROUP group [SHARED] [USES module...] [HIDES module...] [LINKS library...])
# Makes troupe::NAME from the sources in the calling folder. No public header may show what it HIDES or LINKS.
function(troupe_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "GROUP" "USES;HIDES;LINKS")
    troupe_require(${arg_LINKS})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    if(arg_SHARED)
        add_library(troupe_${name} SHARED ${sources})
    else()
        add_library(troupe_${name} ${sources})
        target_compile_features(troupe_${name} PUBLIC cxx_std_20)
    endif()
    add_library(troupe::${name} ALIAS troupe_${name})
    target_include_directories(troupe_${name}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
        PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    list(TRANSFORM arg_USES PREPEND troupe:: OUTPUT_VARIABLE used)
    list(TRANSFORM arg_HIDES PREPEND troupe:: OUTPUT_VARIABLE hidden)
    target_link_libraries(troupe_${name} PUBLIC ${used} PRIVATE ${hidden} ${arg_LINKS})
    set_target_properties(troupe_${name} PROPERTIES
        TROUPE_GROUP "${arg_GROUP}" TROUPE_USES "${arg_USES}" TROUPE_HIDES "${arg_HIDES}" TROUPE_LINKS "${arg_LINKS}"
        EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # In somebody else's project, only what that links is compiled.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT TROUPE_INSTALL)
        set_target_properties(troupe_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    set_property(GLOBAL APPEND PROPERTY TROUPE_MODULES ${name})
endfunction()
