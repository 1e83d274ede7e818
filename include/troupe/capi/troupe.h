// Troupe for C, and for any language that can call C. docs/c-api.md is the guide.
//
// - A function that can fail returns 0 or NULL, and troupe_error() tells why. No exception comes out of any.
// - Texts are UTF-8. One that is passed in is copied, and NULL counts as empty where a text is optional.
// - `settings` are `key = value` pairs, apart by semicolons or new lines, for the rarer fields. The guide lists them.
// - Metres, seconds, Y up, right-handed.
// - No struct will ever change, and enums only grow. Truth values are int32_t, so that every binding agrees on them.
#pragma once

// NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(troupe_capi_EXPORTS)
#define TROUPE_API __declspec(dllexport)
#else
#define TROUPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Such as "0.1.0".
TROUPE_API const char* troupe_version(void);
/// Why this thread's last failed call failed, as `FILE:LINE: error: cause`. Valid until another fails.
TROUPE_API const char* troupe_error(void);

// Values

typedef struct TroupeVec3 {
    float x, y, z;
} TroupeVec3;

/// An agent or another entity of one world. 0 is nobody, and an id whose entity is gone is refused.
typedef uint64_t TroupeId;

enum { TROUPE_UNSET, TROUPE_BOOL, TROUPE_INTEGER, TROUPE_NUMBER, TROUPE_VECTOR, TROUPE_AGENT, TROUPE_NAME };

/// What a blackboard key holds. Only the member of its type counts; a bool is in `integer`.
typedef struct TroupeValue {
    int32_t type;
    float number;
    int64_t integer;
    TroupeId agent;
    const char* name;
    TroupeVec3 vector;
} TroupeValue;

/// Bytes that the caller owns.
typedef struct TroupeBytes TroupeBytes;
TROUPE_API const void* troupe_bytes_data(const TroupeBytes* bytes);
TROUPE_API size_t troupe_bytes_size(const TroupeBytes* bytes);
/// Like every destroy function, it takes NULL.
TROUPE_API void troupe_bytes_destroy(TroupeBytes* bytes);

// Navmeshes. One never changes, any threads may use it at once, and a world keeps its own hold on it.

typedef struct TroupeNavMesh TroupeNavMesh;

/// A `.nav` file, or a level in any format that the `troupe` command reads, baked with the settings.
TROUPE_API TroupeNavMesh* troupe_navmesh_open(const char* path, const char* settings);
/// From the bytes of a `.nav` file.
TROUPE_API TroupeNavMesh* troupe_navmesh_load(const void* data, size_t size);
/// From triangles whose corners run anticlockwise. With no indices, each three vertices are a triangle.
TROUPE_API TroupeNavMesh* troupe_navmesh_bake(const TroupeVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                              size_t index_count, const char* settings);
TROUPE_API TroupeBytes* troupe_navmesh_save(const TroupeNavMesh* mesh);
TROUPE_API void troupe_navmesh_destroy(TroupeNavMesh* mesh);

/// The nearest walkable point, up to 2 m away.
TROUPE_API int32_t troupe_navmesh_snap(const TroupeNavMesh* mesh, TroupeVec3 point, TroupeVec3* snapped);
/// Where a straight walk ends: at `to`, or at a wall. `fraction` is the share of the way, and may be NULL.
TROUPE_API int32_t troupe_navmesh_walk(const TroupeNavMesh* mesh, TroupeVec3 from, TroupeVec3 to, TroupeVec3* end,
                                       float* fraction);
/// A point that can be reached from `centre`, within a radius. The same seed gives the same point.
TROUPE_API int32_t troupe_navmesh_random_point(const TroupeNavMesh* mesh, TroupeVec3 centre, float radius,
                                               uint64_t seed, TroupeVec3* point);

/// The memory of searches. Use one for each thread.
typedef struct TroupePathFinder TroupePathFinder;

enum {
    TROUPE_PATH_COMPLETE,
    TROUPE_PATH_PARTIAL, ///< It ends at the reachable point nearest to the goal.
    TROUPE_PATH_OFF_MESH,
    TROUPE_PATH_OUT_OF_BUDGET,
    TROUPE_PATH_NOT_LOADED
};

typedef struct TroupePath {
    int32_t status;
    float length;
    const TroupeVec3* points; ///< Valid until the finder's next search.
    size_t count;
} TroupePath;

/// `profile` names the kind of agent whose costs count; NULL is the standard one.
TROUPE_API TroupePathFinder* troupe_path_finder_create(const TroupeNavMesh* mesh, const char* profile);
/// A goal that cannot be reached is a status, not a failure.
TROUPE_API int32_t troupe_path_finder_find(TroupePathFinder* finder, TroupeVec3 from, TroupeVec3 to, TroupePath* path);
TROUPE_API void troupe_path_finder_destroy(TroupePathFinder* finder);

// Behaviours

/// The node types that trees can use: the standard ones, and the game's own actions.
typedef struct TroupeNodes TroupeNodes;
/// A compiled behaviour, which any number of agents and worlds can share. Each keeps its own hold on it.
typedef struct TroupeTree TroupeTree;
/// One call of an action for one agent. It is valid only during that call.
typedef struct TroupeCall TroupeCall;

enum { TROUPE_RUNNING, TROUPE_SUCCESS, TROUPE_FAILURE };
/// The bytes that each agent has for a running action. They start as zeros, and are saved and hashed as they are, so
/// they must hold no pointer. They are aligned for any number.
enum { TROUPE_ACTION_STATE_SIZE = 32 };

typedef struct TroupePort {
    const char* name;
    int32_t type;
    int32_t is_output;
    int32_t is_required;
} TroupePort;

/// In a world with several threads, the functions are called for different agents at once. They must not throw or
/// jump out, and can reach the world only through the call.
typedef struct TroupeActionDef {
    const char* name;
    const char* help;
    const TroupePort* ports;
    size_t port_count;
    int32_t (*tick)(TroupeCall* call, void* user); ///< Each tick, until it returns other than TROUPE_RUNNING.
    void (*start)(TroupeCall* call, void* user);   ///< Before the first. May be NULL.
    /// If it is aborted, which a despawn or a reload can do between steps; not at a load, or when the world is
    /// destroyed.
    /// May be NULL.
    void (*halt)(TroupeCall* call, void* user);
    void* user;
} TroupeActionDef;

TROUPE_API TroupeNodes* troupe_nodes_create(void);
/// It replaces any node of its name, even a standard one.
TROUPE_API int32_t troupe_nodes_add_action(TroupeNodes* nodes, const TroupeActionDef* def);
TROUPE_API void troupe_nodes_destroy(TroupeNodes* nodes);

/// From XML. `nodes` may be NULL for the standard ones. `file` names it in errors, and includes are found beside that.
TROUPE_API TroupeTree* troupe_tree_compile(const char* xml, const char* file, const TroupeNodes* nodes);
TROUPE_API TroupeTree* troupe_tree_open(const char* path, const TroupeNodes* nodes);
TROUPE_API void troupe_tree_destroy(TroupeTree* tree);

TROUPE_API TroupeId troupe_call_agent(const TroupeCall* call);
TROUPE_API void* troupe_call_state(TroupeCall* call);
/// Simulated seconds.
TROUPE_API double troupe_call_time(const TroupeCall* call);
/// From 0 up to 1, out of the agent's own stream.
TROUPE_API float troupe_call_random(TroupeCall* call);
/// Ports count from 0, in the def's order. A name is valid during the call.
TROUPE_API int32_t troupe_call_get(const TroupeCall* call, size_t port, TroupeValue* value);
TROUPE_API int32_t troupe_call_set(TroupeCall* call, size_t port, const TroupeValue* value);
/// Here and in ports and keys, points are the level's, wherever the world's origin is.
TROUPE_API int32_t troupe_call_position(const TroupeCall* call, TroupeVec3* position);
TROUPE_API int32_t troupe_call_move_to(TroupeCall* call, TroupeVec3 goal, float speed);
/// How that move is getting on, as a result for tick() to return.
TROUPE_API int32_t troupe_call_follow_move(TroupeCall* call);
TROUPE_API int32_t troupe_call_stop(TroupeCall* call);
/// Becomes a TROUPE_EVENT_LOG.
TROUPE_API int32_t troupe_call_log(TroupeCall* call, const char* message);

// Worlds. Use one from one thread at a time. From inside its step, every call on it is refused.

typedef struct TroupeWorld TroupeWorld;

typedef struct TroupeRay {
    TroupeVec3 from, to;
} TroupeRay;

/// Writes how far along each ray the first solid is, from 0 to 1; 1 if there is none. Agents are not solids. It is
/// called during a step: on the stepping thread, or on several at once if the world has several.
typedef void (*TroupeCastRays)(const TroupeRay* rays, float* fractions, size_t count, void* user);

typedef struct TroupeWorldDef {
    const TroupeNavMesh* navmesh;
    uint64_t seed;
    int32_t tick_rate;
    int32_t threads;          ///< With the caller's own. 0 is one for each core.
    TroupeCastRays cast_rays; ///< NULL: the triangles that the navmesh was baked from block sight.
    void* user;
    const char* settings;
} TroupeWorldDef;

TROUPE_API TroupeWorldDef troupe_default_world_def(void);
TROUPE_API TroupeWorld* troupe_world_create(const TroupeWorldDef* def);
/// A scenario file's world, with its cast. `nodes` may be NULL, and `settings` are overrides, one on each line.
TROUPE_API TroupeWorld* troupe_world_open(const char* scenario, const TroupeNodes* nodes, const char* settings);
TROUPE_API void troupe_world_destroy(TroupeWorld* world);

/// Advances one tick.
TROUPE_API int32_t troupe_world_step(TroupeWorld* world);
TROUPE_API int64_t troupe_world_tick(const TroupeWorld* world);
TROUPE_API int32_t troupe_world_tick_rate(const TroupeWorld* world);
/// Of all that a save holds. The same inputs give the same hash on every machine.
TROUPE_API uint64_t troupe_world_hash(const TroupeWorld* world);
TROUPE_API TroupeBytes* troupe_world_save(const TroupeWorld* world);
/// Replaces all state, or fails and changes nothing. The world must know the save's behaviours, from a spawn or from
/// troupe_world_add_behavior(). Ids are then the saved world's.
TROUPE_API int32_t troupe_world_load(TroupeWorld* world, const void* data, size_t size);
TROUPE_API int32_t troupe_world_add_behavior(TroupeWorld* world, const TroupeTree* tree);
/// Gives an edited tree to those who run one from the same file.
TROUPE_API int32_t troupe_world_reload_behavior(TroupeWorld* world, const TroupeTree* edited);

/// The version that the agents now walk, in the level's coordinates. The caller destroys it.
TROUPE_API TroupeNavMesh* troupe_world_navmesh(const TroupeWorld* world);
/// Two corners are a box, and more the prism around them. It replaces any of its name; with no corners, that is all.
TROUPE_API int32_t troupe_world_put_obstacle(TroupeWorld* world, const char* name, const TroupeVec3* corners,
                                             size_t count);
TROUPE_API int32_t troupe_world_set_link_open(TroupeWorld* world, const char* name, int32_t open);
/// The point of the level that the host calls zero from now on.
TROUPE_API int32_t troupe_world_set_origin(TroupeWorld* world, TroupeVec3 origin);
/// `source` may be 0.
TROUPE_API int32_t troupe_world_make_noise(TroupeWorld* world, TroupeVec3 position, float range, TroupeId source);
/// `attitude` is "friendly", "neutral" or "hostile". Unless set, different factions are hostile.
TROUPE_API int32_t troupe_world_set_attitude(TroupeWorld* world, const char* faction, const char* towards,
                                             const char* attitude);

/// With the setting `late_rays = true`: the rays of sight and hearing that the next step needs answered, and their
/// number. Valid until the next step or load.
TROUPE_API size_t troupe_world_open_rays(TroupeWorld* world, const TroupeRay** rays);
TROUPE_API int32_t troupe_world_answer_rays(TroupeWorld* world, const float* fractions, size_t count);

// Agents. Texts that a world gives are valid until its next step or load.

enum {
    TROUPE_HOST_DRIVEN = 1,    ///< The host moves its body, and calls troupe_agent_report().
    TROUPE_ANIMATES_LINKS = 2, ///< The host takes it over links, and calls troupe_agent_finish_link().
    TROUPE_PERFORMS_TASKS = 4  ///< The host plays its animations and sounds, and calls troupe_agent_finish_task().
};

typedef struct TroupeAgentDef {
    const char* name;           ///< Unique. NULL: one is made up.
    const char* faction;        ///< NULL: neutral to all.
    const char* profile;        ///< NULL: the standard one.
    const TroupeTree* behavior; ///< NULL: it does only what the host tells it.
    const TroupeVec3* route;    ///< For the FollowRoute node.
    size_t route_length;
    const char* settings;
    TroupeVec3 position;
    TroupeVec3 facing;
    float max_speed;
    float radius;
    float height;
    uint32_t flags;
} TroupeAgentDef;

enum {
    TROUPE_MOVE_IDLE,
    TROUPE_MOVE_PLANNING,
    TROUPE_MOVE_MOVING,
    TROUPE_MOVE_ARRIVED,
    TROUPE_MOVE_DEAD_END,
    TROUPE_MOVE_OUT_OF_BUDGET,
    TROUPE_MOVE_NOT_LOADED
};

typedef struct TroupeAgentView {
    const char* name;
    const char* state; ///< The last that its behaviour named.
    const char* link;  ///< The one that it is on; empty on the ground.
    TroupeId target;   ///< The enemy that has its attention, or 0.
    TroupeVec3 position;
    TroupeVec3 velocity;
    TroupeVec3 facing;
    TroupeVec3 desired_velocity; ///< What the host should apply, if it drives the agent.
    int32_t move_status;
    int32_t sees_target;
    float health_share; ///< What is left; 1 for one that cannot be hurt.
    int32_t is_off_mesh;
} TroupeAgentView;

TROUPE_API TroupeAgentDef troupe_default_agent_def(void);
TROUPE_API TroupeId troupe_agent_spawn(TroupeWorld* world, const TroupeAgentDef* def);
/// From one of a scenario's templates. `position` and `name` may be NULL.
TROUPE_API TroupeId troupe_agent_spawn_from(TroupeWorld* world, const char* template_name, const TroupeVec3* position,
                                            const char* name);
TROUPE_API int32_t troupe_agent_despawn(TroupeWorld* world, TroupeId agent);
TROUPE_API TroupeId troupe_agent_find(const TroupeWorld* world, const char* name);
/// Returns how many there are, and writes as many of them as fit.
TROUPE_API size_t troupe_world_agents(const TroupeWorld* world, TroupeId* agents, size_t capacity);
TROUPE_API int32_t troupe_agent_view(TroupeWorld* world, TroupeId agent, TroupeAgentView* view);

/// At its top speed. It ends in one event: TROUPE_EVENT_ARRIVED or TROUPE_EVENT_DEAD_END.
TROUPE_API int32_t troupe_agent_move_to(TroupeWorld* world, TroupeId agent, TroupeVec3 goal);
TROUPE_API int32_t troupe_agent_stop(TroupeWorld* world, TroupeId agent);
/// In these two, a facing of zero leaves it as it is.
TROUPE_API int32_t troupe_agent_report(TroupeWorld* world, TroupeId agent, TroupeVec3 position, TroupeVec3 facing);
TROUPE_API int32_t troupe_agent_teleport(TroupeWorld* world, TroupeId agent, TroupeVec3 position, TroupeVec3 facing);
TROUPE_API int32_t troupe_agent_finish_link(TroupeWorld* world, TroupeId agent);
TROUPE_API int32_t troupe_agent_finish_task(TroupeWorld* world, TroupeId agent, uint32_t task, int32_t succeeded);
/// Holds its behaviour as it is, for a dialogue or a cut scene, or lets it go on.
TROUPE_API int32_t troupe_agent_set_paused(TroupeWorld* world, TroupeId agent, int32_t paused);
/// Dealt in the next step, to an agent that has health. `by` may be 0.
TROUPE_API int32_t troupe_agent_hurt(TroupeWorld* world, TroupeId agent, float damage, TroupeId by);

TROUPE_API int32_t troupe_agent_set_key(TroupeWorld* world, TroupeId agent, const char* key, const TroupeValue* value);
TROUPE_API int32_t troupe_agent_get_key(TroupeWorld* world, TroupeId agent, const char* key, TroupeValue* value);
/// Fails if its behaviour does not listen for the topic. `value` may be NULL.
TROUPE_API int32_t troupe_agent_send_message(TroupeWorld* world, TroupeId agent, const char* topic,
                                             const TroupeValue* value);

// Events

/// The comments name the members of TroupeEvent that each has beside `agent`. The others are zero or empty.
enum {
    TROUPE_EVENT_SPAWNED,   ///< position
    TROUPE_EVENT_REMOVED,   ///< position. The id is stale.
    TROUPE_EVENT_SUSPECTED, ///< Here and in the next five, `other` and its last known position.
    TROUPE_EVENT_SEEN,
    TROUPE_EVENT_HEARD,
    TROUPE_EVENT_FELT,
    TROUPE_EVENT_LOST,
    TROUPE_EVENT_FORGOT,
    TROUPE_EVENT_STATE,           ///< name
    TROUPE_EVENT_LOG,             ///< text
    TROUPE_EVENT_FAULT,           ///< name (the file), number (the line), text
    TROUPE_EVENT_TASK,            ///< number, name (such as "animation"), text (such as which)
    TROUPE_EVENT_TASK_ABORTED,    ///< number
    TROUPE_EVENT_ANNOUNCED,       ///< name, text (its value)
    TROUPE_EVENT_NOTICE,          ///< text
    TROUPE_EVENT_ARRIVED,         ///< position
    TROUPE_EVENT_DEAD_END,        ///< position, number (the move status)
    TROUPE_EVENT_STUCK,           ///< position
    TROUPE_EVENT_BLOCKED,         ///< position
    TROUPE_EVENT_ENTERED_LINK,    ///< name, position (the far end)
    TROUPE_EVENT_LEFT_LINK,       ///< name, position
    TROUPE_EVENT_LEFT_MESH,       ///< position
    TROUPE_EVENT_BACK_ON_MESH,    ///< position
    TROUPE_EVENT_TELEPORTED,      ///< position (the new one)
    TROUPE_EVENT_ENTERED_TRIGGER, ///< other, name
    TROUPE_EVENT_LEFT_TRIGGER,    ///< other, name
    TROUPE_EVENT_SHOT,            ///< name (the weapon), position (where it struck or gave out)
    TROUPE_EVENT_HIT,             ///< other (the attacker), amount (the damage), name (the weapon), position
    TROUPE_EVENT_DIED             ///< The same.
};

typedef struct TroupeEvent {
    int32_t type;
    uint32_t number;
    TroupeId agent;
    TroupeId other;
    const char* name;
    const char* text;
    TroupeVec3 position;
    float amount;
} TroupeEvent;

/// The last step's, in the order of their types, and their number. Valid until the next step or load.
TROUPE_API size_t troupe_world_events(const TroupeWorld* world, const TroupeEvent** events);
/// Such as "seen"; empty for a type that is unknown.
TROUPE_API const char* troupe_event_name(int32_t type);

// Seeing inside

enum { TROUPE_DRAW_NAVMESH = 1, TROUPE_DRAW_AGENTS = 2, TROUPE_DRAW_PATHS = 4, TROUPE_DRAW_SENSES = 8 };

typedef struct TroupeLine {
    TroupeVec3 from, to;
    uint32_t colour; ///< 0xRRGGBB.
} TroupeLine;

/// Lines for the host's debug drawing, and their number. Valid until the next call.
TROUPE_API size_t troupe_world_draw(TroupeWorld* world, uint32_t layers, const TroupeLine** lines);

/// Serves the page that shows a world, on loopback.
typedef struct TroupeInspector TroupeInspector;

/// Port 0 is any that is free.
TROUPE_API TroupeInspector* troupe_inspector_open(int32_t port);
TROUPE_API const char* troupe_inspector_url(const TroupeInspector* inspector);
/// Call it at the world's tick rate. `tick` is the host's own tick, with at most one step in it, or NULL for just a
/// step. It is called as often as the page wants: never during a pause, and several times at a higher speed.
TROUPE_API int32_t troupe_inspector_run(TroupeInspector* inspector, TroupeWorld* world, void (*tick)(void* user),
                                        void* user);
TROUPE_API void troupe_inspector_destroy(TroupeInspector* inspector);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size)
