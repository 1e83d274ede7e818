find_package(fmt REQUIRED)
troupe_find_library(Assimp::Assimp HEADER assimp/Importer.hpp LIBRARY assimp PACKAGE libassimp-dev)

troupe_module(level GROUP plugins USES core LINKS fmt::fmt Assimp::Assimp)
