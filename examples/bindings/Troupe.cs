// The commonest part of <troupe/capi/troupe.h>, declared as Unity wants it: blittable structs, and
// callbacks that are static. The rest follows the same pattern.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Troupe
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public enum KeyType { Unset, Bool, Integer, Number, Vector, Agent, Name }
    public enum Status { Running, Success, Failure }
    public enum MoveStatus { Idle, Planning, Moving, Arrived, DeadEnd, OutOfBudget, NotLoaded }
    [Flags] public enum AgentFlags : uint { HostDriven = 1, AnimatesLinks = 2, PerformsTasks = 4 }

    public enum EventType
    {
        Spawned, Removed, Suspected, Seen, Heard, Felt, Lost, Forgot, State, Log, Fault, Task, TaskAborted, Announced,
        Notice, Arrived, DeadEnd, Stuck, Blocked, EnteredLink, LeftLink, LeftMesh, BackOnMesh, Teleported,
        EnteredTrigger, LeftTrigger, Shot, Hit, Died
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Value
    {
        public KeyType Type;
        public float Number;
        public long Integer;
        public ulong Agent;
        public IntPtr Name;
        public Vec3 Vector;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Path
    {
        public int Status;
        public float Length;
        public IntPtr Points;
        public UIntPtr Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Port
    {
        public IntPtr Name;
        public KeyType Type;
        public int IsOutput, IsRequired;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate Status TickAction(IntPtr call, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    public struct ActionDef
    {
        public IntPtr Name, Help, Ports;
        public UIntPtr PortCount;
        public IntPtr Tick, Start, Halt, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WorldDef
    {
        public IntPtr NavMesh;
        public ulong Seed;
        public int TickRate, Threads;
        public IntPtr CastRays, User, Settings;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AgentDef
    {
        public IntPtr Name, Faction, Profile, Behavior, Route;
        public UIntPtr RouteLength;
        public IntPtr Settings;
        public Vec3 Position, Facing;
        public float MaxSpeed, Radius, Height;
        public AgentFlags Flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AgentView
    {
        public IntPtr Name, State, Link;
        public ulong Target;
        public Vec3 Position, Velocity, Facing, DesiredVelocity;
        public MoveStatus MoveStatus;
        public int SeesTarget;
        public float HealthShare;
        public int IsOffMesh;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Event
    {
        public EventType Type;
        public uint Number;
        public ulong Agent, Other;
        public IntPtr Name, Text;
        public Vec3 Position;
        public float Amount;
    }

    /// A text as C takes it, for as long as this is not disposed of.
    public sealed class Utf8 : IDisposable
    {
        GCHandle pin;

        public Utf8(string text) { pin = GCHandle.Alloc(Encoding.UTF8.GetBytes(text + "\0"), GCHandleType.Pinned); }
        public void Dispose() { pin.Free(); }
        public static implicit operator IntPtr(Utf8 text) { return text.pin.AddrOfPinnedObject(); }
        public static string Read(IntPtr text) { return Marshal.PtrToStringUTF8(text); }
    }

    public static class Native
    {
        const string Library = "troupe_c";
        const UnmanagedType Text = UnmanagedType.LPUTF8Str;

        public static void Check(int succeeded)
        {
            if (succeeded == 0) throw new InvalidOperationException(Utf8.Read(troupe_error()));
        }

        public static IntPtr Check(IntPtr made)
        {
            Check(made == IntPtr.Zero ? 0 : 1);
            return made;
        }

        [DllImport(Library)] public static extern IntPtr troupe_error();
        [DllImport(Library)] public static extern IntPtr troupe_bytes_data(IntPtr bytes);
        [DllImport(Library)] public static extern UIntPtr troupe_bytes_size(IntPtr bytes);
        [DllImport(Library)] public static extern void troupe_bytes_destroy(IntPtr bytes);

        [DllImport(Library)] public static extern IntPtr troupe_navmesh_open([MarshalAs(Text)] string path, [MarshalAs(Text)] string settings);
        [DllImport(Library)] public static extern void troupe_navmesh_destroy(IntPtr mesh);
        [DllImport(Library)] public static extern IntPtr troupe_path_finder_create(IntPtr mesh, [MarshalAs(Text)] string profile);
        [DllImport(Library)] public static extern int troupe_path_finder_find(IntPtr finder, Vec3 from, Vec3 to, out Path path);
        [DllImport(Library)] public static extern void troupe_path_finder_destroy(IntPtr finder);

        [DllImport(Library)] public static extern IntPtr troupe_nodes_create();
        [DllImport(Library)] public static extern int troupe_nodes_add_action(IntPtr nodes, ref ActionDef def);
        [DllImport(Library)] public static extern void troupe_nodes_destroy(IntPtr nodes);
        [DllImport(Library)] public static extern IntPtr troupe_tree_open([MarshalAs(Text)] string path, IntPtr nodes);
        [DllImport(Library)] public static extern void troupe_tree_destroy(IntPtr tree);
        [DllImport(Library)] public static extern IntPtr troupe_call_state(IntPtr call);
        [DllImport(Library)] public static extern double troupe_call_time(IntPtr call);
        [DllImport(Library)] public static extern int troupe_call_get(IntPtr call, UIntPtr port, out Value value);
        [DllImport(Library)] public static extern int troupe_call_log(IntPtr call, [MarshalAs(Text)] string message);

        [DllImport(Library)] public static extern WorldDef troupe_default_world_def();
        [DllImport(Library)] public static extern IntPtr troupe_world_create(ref WorldDef def);
        [DllImport(Library)] public static extern void troupe_world_destroy(IntPtr world);
        [DllImport(Library)] public static extern int troupe_world_step(IntPtr world);
        [DllImport(Library)] public static extern UIntPtr troupe_world_events(IntPtr world, out IntPtr events);
        [DllImport(Library)] public static extern ulong troupe_world_hash(IntPtr world);
        [DllImport(Library)] public static extern IntPtr troupe_world_save(IntPtr world);
        [DllImport(Library)] public static extern int troupe_world_load(IntPtr world, byte[] data, UIntPtr size);

        [DllImport(Library)] public static extern AgentDef troupe_default_agent_def();
        [DllImport(Library)] public static extern ulong troupe_agent_spawn(IntPtr world, ref AgentDef def);
        [DllImport(Library)] public static extern int troupe_agent_despawn(IntPtr world, ulong agent);
        [DllImport(Library)] public static extern int troupe_agent_view(IntPtr world, ulong agent, out AgentView view);
        [DllImport(Library)] public static extern int troupe_agent_move_to(IntPtr world, ulong agent, Vec3 goal);
        [DllImport(Library)] public static extern int troupe_agent_stop(IntPtr world, ulong agent);
        [DllImport(Library)] public static extern int troupe_agent_report(IntPtr world, ulong agent, Vec3 position, Vec3 facing);
        [DllImport(Library)] public static extern int troupe_agent_finish_task(IntPtr world, ulong agent, uint task, int succeeded);
        [DllImport(Library)] public static extern int troupe_agent_get_key(IntPtr world, ulong agent, [MarshalAs(Text)] string key, out Value value);
        [DllImport(Library)] public static extern int troupe_agent_set_key(IntPtr world, ulong agent, [MarshalAs(Text)] string key, ref Value value);
    }
}
