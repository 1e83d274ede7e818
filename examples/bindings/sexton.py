#!/usr/bin/env python3
"""sexton.c in Python, through ctypes. Usage: sexton.py LEVEL BEHAVIOR"""

import ctypes as c
import sys
from typing import Any

INTEGER = 2
RUNNING, SUCCESS = 0, 1
SEEN, LOG = 3, 9
Tick = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p)


class Vec3(c.Structure):
    _fields_ = [("x", c.c_float), ("y", c.c_float), ("z", c.c_float)]


class Value(c.Structure):
    _fields_ = [("type", c.c_int32), ("number", c.c_float), ("integer", c.c_int64), ("agent", c.c_uint64),
                ("name", c.c_char_p), ("vector", Vec3)]


class Path(c.Structure):
    _fields_ = [("status", c.c_int32), ("length", c.c_float), ("points", c.POINTER(Vec3)), ("count", c.c_size_t)]


class Port(c.Structure):
    _fields_ = [("name", c.c_char_p), ("type", c.c_int32), ("is_output", c.c_int32), ("is_required", c.c_int32)]


class ActionDef(c.Structure):
    _fields_ = [("name", c.c_char_p), ("help", c.c_char_p), ("ports", c.POINTER(Port)), ("port_count", c.c_size_t),
                ("tick", Tick), ("start", c.c_void_p), ("halt", c.c_void_p), ("user", c.c_void_p)]


class WorldDef(c.Structure):
    _fields_ = [("navmesh", c.c_void_p), ("seed", c.c_uint64), ("tick_rate", c.c_int32), ("threads", c.c_int32),
                ("cast_rays", c.c_void_p), ("user", c.c_void_p), ("settings", c.c_char_p)]


class AgentDef(c.Structure):
    _fields_ = [("name", c.c_char_p), ("faction", c.c_char_p), ("profile", c.c_char_p), ("behavior", c.c_void_p),
                ("route", c.POINTER(Vec3)), ("route_length", c.c_size_t), ("settings", c.c_char_p),
                ("position", Vec3), ("facing", Vec3), ("max_speed", c.c_float), ("radius", c.c_float),
                ("height", c.c_float), ("flags", c.c_uint32)]


class AgentView(c.Structure):
    _fields_ = [("name", c.c_char_p), ("state", c.c_char_p), ("link", c.c_char_p), ("target", c.c_uint64),
                ("position", Vec3), ("velocity", Vec3), ("facing", Vec3), ("desired_velocity", Vec3),
                ("move_status", c.c_int32), ("sees_target", c.c_int32), ("health_share", c.c_float),
                ("is_off_mesh", c.c_int32)]


class Event(c.Structure):
    _fields_ = [("type", c.c_int32), ("number", c.c_uint32), ("agent", c.c_uint64), ("other", c.c_uint64),
                ("name", c.c_char_p), ("text", c.c_char_p), ("position", Vec3), ("amount", c.c_float)]


class Ringing(c.Structure):
    _fields_ = [("rung", c.c_int64), ("next_stroke", c.c_double)]


library = c.CDLL("troupe_c.dll" if sys.platform == "win32" else "libtroupe_c.so")


def function(name: str, result: Any, *arguments: Any) -> Any:
    return c.CFUNCTYPE(result, *arguments)(("troupe_" + name, library))


def checked(name: str, result: Any, *arguments: Any) -> Any:
    """For a function that returns 0 or NULL when it fails."""
    def check(returned: Any, _function: Any, _arguments: Any) -> Any:
        if not returned:
            raise RuntimeError(function("error", c.c_char_p)().decode())
        return returned

    declared = function(name, result, *arguments)
    declared.errcheck = check
    return declared


Handle, Text, Done = c.c_void_p, c.c_char_p, c.c_int32
bytes_data = function("bytes_data", c.c_void_p, Handle)
bytes_size = function("bytes_size", c.c_size_t, Handle)
navmesh_open = checked("navmesh_open", Handle, Text, Text)
path_finder_create = checked("path_finder_create", Handle, Handle, Text)
path_finder_find = checked("path_finder_find", Done, Handle, Vec3, Vec3, c.POINTER(Path))
nodes_create = checked("nodes_create", Handle)
nodes_add_action = checked("nodes_add_action", Done, Handle, c.POINTER(ActionDef))
tree_open = checked("tree_open", Handle, Text, Handle)
call_state = checked("call_state", c.c_void_p, Handle)
call_time = function("call_time", c.c_double, Handle)
call_get = checked("call_get", Done, Handle, c.c_size_t, c.POINTER(Value))
call_log = checked("call_log", Done, Handle, Text)
default_world_def = function("default_world_def", WorldDef)
world_create = checked("world_create", Handle, c.POINTER(WorldDef))
world_step = checked("world_step", Done, Handle)
world_events = function("world_events", c.c_size_t, Handle, c.POINTER(c.POINTER(Event)))
world_hash = function("world_hash", c.c_uint64, Handle)
world_save = checked("world_save", Handle, Handle)
world_load = checked("world_load", Done, Handle, c.c_char_p, c.c_size_t)
default_agent_def = function("default_agent_def", AgentDef)
agent_spawn = checked("agent_spawn", c.c_uint64, Handle, c.POINTER(AgentDef))
agent_view = checked("agent_view", Done, Handle, c.c_uint64, c.POINTER(AgentView))
agent_set_key = checked("agent_set_key", Done, Handle, c.c_uint64, Text, c.POINTER(Value))


def destroy(kind: str, handle: int) -> None:
    function(kind + "_destroy", None, Handle)(handle)


def ring_bell(call: int, _user: int) -> int:
    state = Ringing.from_address(call_state(call))
    if call_time(call) < state.next_stroke:
        return RUNNING
    strokes = Value()
    call_get(call, 0, strokes)
    call_log(call, b"dong")
    state.next_stroke = call_time(call) + 1.5
    state.rung += 1
    return RUNNING if state.rung < strokes.integer else SUCCESS


# C keeps only a pointer to the callback, so this must outlive every tree that has the action.
bell = ActionDef(name=b"RingBell", ports=c.pointer(Port(b"strokes", INTEGER, 0, 1)), port_count=1, tick=Tick(ring_bell))


def spawn(world: int, **fields: Any) -> int:
    agent = default_agent_def()
    for name, value in fields.items():
        setattr(agent, name, value)
    return int(agent_spawn(world, agent))


def run(world: int, ticks: int) -> None:
    events = c.POINTER(Event)()
    for _ in range(ticks):
        world_step(world)
        count = world_events(world, events)
        for event in events[:count]:
            if event.type == SEEN:
                print("seen")
            if event.type == LOG:
                print(event.text.decode())


def main(level: str, behavior: str) -> None:
    world_def = default_world_def()
    world_def.navmesh = navmesh_open(level.encode(), b"radius = 0.3; climb = 0.4")
    world = world_create(world_def)

    finder, path = path_finder_create(world_def.navmesh, None), Path()
    path_finder_find(finder, Vec3(-6, 0, 0), Vec3(6, 0, 0), path)
    print(f"path: {path.length:.0f} m")
    destroy("path_finder", finder)
    destroy("navmesh", world_def.navmesh)

    nodes = nodes_create()
    nodes_add_action(nodes, bell)
    tree = tree_open(behavior.encode(), nodes)
    sexton = spawn(world, name=b"sexton", faction=b"church", behavior=tree, position=Vec3(-6, 0, 0),
                   settings=b"senses.field_of_view = 360")
    agent_set_key(world, sexton, b"strokes", Value(type=INTEGER, integer=3))
    destroy("tree", tree)
    destroy("nodes", nodes)
    spawn(world, name=b"thief", faction=b"thieves", position=Vec3(8, 0, 0), settings=b"senses.sight_range = 0")

    run(world, 380)
    view = AgentView()
    agent_view(world, sexton, view)
    print(f"{view.name.decode()} is at x = {view.position.x:.0f}")
    saved = world_save(world)
    save = c.string_at(bytes_data(saved), bytes_size(saved))
    destroy("bytes", saved)
    run(world, 150)
    print(f"hash: {world_hash(world):016x}")

    world_load(world, save, len(save))
    run(world, 150)
    print(f"again: {world_hash(world):016x}")
    destroy("world", world)


if __name__ == "__main__":
    main(*sys.argv[1:])
