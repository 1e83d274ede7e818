troupe_module(level GROUP plugins USES core LINKS fmt::fmt Assimp::Assimp)
