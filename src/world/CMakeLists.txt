troupe_module(world GROUP world USES core nav motion sense brain nodes)
