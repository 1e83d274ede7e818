find_package(fmt REQUIRED)
troupe_find_library(Recast::Recast HEADER recastnavigation/Recast.h LIBRARY Recast PACKAGE librecast-dev)
# Its headers include one another without their folder.
target_include_directories(Recast::Recast INTERFACE "${Recast_INCLUDE_DIR}/recastnavigation")

troupe_module(bake GROUP plugins USES core nav LINKS fmt::fmt Recast::Recast)
