troupe_module(bake GROUP plugins USES core nav LINKS fmt::fmt Recast::Recast)
# Recast's headers include one another without their folder.
target_include_directories(Recast::Recast INTERFACE "${Recast_INCLUDE_DIR}/recastnavigation")
