// sexton.c in C#, through P/Invoke:
//
//     mcs Sexton.cs Troupe.cs && mono Sexton.exe yard.obj sexton.xml
using System;
using System.Runtime.InteropServices;
using Troupe;
using static Troupe.Native;

static class Sexton
{
    [StructLayout(LayoutKind.Sequential)]
    struct Ringing
    {
        public long Rung;
        public double NextStroke;
    }

    // C keeps only a pointer, so a field keeps the delegate from the garbage collector.
    static readonly TickAction ringBell = RingBell;

    // For IL2CPP, add [AOT.MonoPInvokeCallback(typeof(TickAction))].
    static Status RingBell(IntPtr call, IntPtr user)
    {
        var state = Marshal.PtrToStructure<Ringing>(troupe_call_state(call));
        if (troupe_call_time(call) < state.NextStroke) return Status.Running;
        troupe_call_get(call, UIntPtr.Zero, out Value strokes);
        troupe_call_log(call, "dong");
        state = new Ringing { Rung = state.Rung + 1, NextStroke = troupe_call_time(call) + 1.5 };
        Marshal.StructureToPtr(state, troupe_call_state(call), false);
        return state.Rung < strokes.Integer ? Status.Running : Status.Success;
    }

    static IntPtr OpenBehavior(string path)
    {
        IntPtr nodes = Check(troupe_nodes_create());
        using (Utf8 name = new Utf8("RingBell"), port = new Utf8("strokes"))
        {
            var ports = GCHandle.Alloc(
                new[] { new Port { Name = port, Type = KeyType.Integer, IsRequired = 1 } }, GCHandleType.Pinned);
            var bell = new ActionDef
            {
                Name = name,
                Ports = ports.AddrOfPinnedObject(),
                PortCount = (UIntPtr)1,
                Tick = Marshal.GetFunctionPointerForDelegate(ringBell),
            };
            Check(troupe_nodes_add_action(nodes, ref bell));
            ports.Free();
        }
        IntPtr tree = Check(troupe_tree_open(path, nodes));
        troupe_nodes_destroy(nodes);
        return tree;
    }

    static ulong Spawn(IntPtr world, string name, string faction, Vec3 position, string settings, IntPtr behavior)
    {
        using (Utf8 nameText = new Utf8(name), factionText = new Utf8(faction), settingsText = new Utf8(settings))
        {
            AgentDef def = troupe_default_agent_def();
            def.Name = nameText;
            def.Faction = factionText;
            def.Position = position;
            def.Settings = settingsText;
            def.Behavior = behavior;
            ulong agent = troupe_agent_spawn(world, ref def);
            Check(agent == 0 ? 0 : 1);
            return agent;
        }
    }

    static void Run(IntPtr world, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            Check(troupe_world_step(world)); // In FixedUpdate.
            int count = (int)troupe_world_events(world, out IntPtr events);
            for (int i = 0; i < count; i++)
            {
                var happened = Marshal.PtrToStructure<Event>(events + i * Marshal.SizeOf<Event>());
                if (happened.Type == EventType.Seen) Console.WriteLine("seen");
                if (happened.Type == EventType.Log) Console.WriteLine(Utf8.Read(happened.Text));
            }
        }
    }

    static byte[] Save(IntPtr world)
    {
        IntPtr bytes = Check(troupe_world_save(world));
        var save = new byte[(int)troupe_bytes_size(bytes)];
        Marshal.Copy(troupe_bytes_data(bytes), save, 0, save.Length);
        troupe_bytes_destroy(bytes);
        return save;
    }

    static void Main(string[] args)
    {
        WorldDef def = troupe_default_world_def();
        def.NavMesh = Check(troupe_navmesh_open(args[0], "radius = 0.3; climb = 0.4"));
        IntPtr world = Check(troupe_world_create(ref def));

        IntPtr finder = Check(troupe_path_finder_create(def.NavMesh, null));
        Check(troupe_path_finder_find(finder, new Vec3(-6, 0, 0), new Vec3(6, 0, 0), out Path path));
        Console.WriteLine($"path: {path.Length:F0} m");
        troupe_path_finder_destroy(finder);
        troupe_navmesh_destroy(def.NavMesh);

        IntPtr tree = OpenBehavior(args[1]);
        ulong sexton = Spawn(world, "sexton", "church", new Vec3(-6, 0, 0), "senses.field_of_view = 360", tree);
        var strokes = new Value { Type = KeyType.Integer, Integer = 3 };
        Check(troupe_agent_set_key(world, sexton, "strokes", ref strokes));
        troupe_tree_destroy(tree);
        Spawn(world, "thief", "thieves", new Vec3(8, 0, 0), "senses.sight_range = 0", IntPtr.Zero);

        Run(world, 380);
        Check(troupe_agent_view(world, sexton, out AgentView view)); // Set the transform from this.
        Console.WriteLine($"{Utf8.Read(view.Name)} is at x = {view.Position.X:F0}");
        byte[] save = Save(world);
        Run(world, 150);
        Console.WriteLine($"hash: {troupe_world_hash(world):x16}");

        Check(troupe_world_load(world, save, (UIntPtr)save.Length));
        Run(world, 150);
        Console.WriteLine($"again: {troupe_world_hash(world):x16}");
        troupe_world_destroy(world);
    }
}
