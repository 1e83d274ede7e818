troupe_module(script GROUP plugins USES core nav motion sense query combat brain society nodes LINKS fmt::fmt Lua::Lua)

foreach(name IN ITEMS sandbox library api)
    file(READ "${CMAKE_CURRENT_SOURCE_DIR}/prelude/${name}.lua" ${name}_lua)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS prelude/${name}.lua)
endforeach()
configure_file(prelude/prelude.h.in prelude.h @ONLY)
target_include_directories(troupe_script PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
