// The C API from C: a sexton walks round a wall, sees a thief, and rings a bell with an action of the game's own.
//
//     sexton yard.obj sexton.xml
#include <troupe/capi/troupe.h>

#include <stdio.h>
#include <stdlib.h>

static void check(int succeeded) {
    if (succeeded) return;
    (void)fprintf(stderr, "%s\n", troupe_error());
    abort();
}

typedef struct {
    int64_t rung;
    double next_stroke;
} Ringing;

static int32_t ring_bell(TroupeCall* call, void* user) {
    (void)user;
    Ringing* state = troupe_call_state(call); // This agent's own, and saved with the world.
    if (troupe_call_time(call) < state->next_stroke) return TROUPE_RUNNING;
    TroupeValue strokes;
    troupe_call_get(call, 0, &strokes);
    troupe_call_log(call, "dong");
    state->next_stroke = troupe_call_time(call) + 1.5;
    return ++state->rung < strokes.integer ? TROUPE_RUNNING : TROUPE_SUCCESS;
}

static TroupeTree* open_behavior(const char* path) {
    const TroupePort strokes = {.name = "strokes", .type = TROUPE_INTEGER, .is_required = 1};
    const TroupeActionDef bell = {.name = "RingBell", .ports = &strokes, .port_count = 1, .tick = ring_bell};
    TroupeNodes* nodes = troupe_nodes_create();
    check(troupe_nodes_add_action(nodes, &bell));
    TroupeTree* tree = troupe_tree_open(path, nodes);
    check(tree != NULL);
    troupe_nodes_destroy(nodes);
    return tree;
}

static void run(TroupeWorld* world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        check(troupe_world_step(world));
        const TroupeEvent* events = NULL;
        const size_t count = troupe_world_events(world, &events);
        for (size_t i = 0; i < count; ++i) {
            if (events[i].type == TROUPE_EVENT_SEEN) puts("seen");
            if (events[i].type == TROUPE_EVENT_LOG) puts(events[i].text);
        }
    }
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    TroupeNavMesh* mesh = troupe_navmesh_open(argv[1], "radius = 0.3; climb = 0.4");
    check(mesh != NULL);
    TroupeWorldDef world_def = troupe_default_world_def();
    world_def.navmesh = mesh;
    TroupeWorld* world = troupe_world_create(&world_def);
    check(world != NULL);

    TroupePathFinder* finder = troupe_path_finder_create(mesh, NULL);
    TroupePath path;
    check(troupe_path_finder_find(finder, (TroupeVec3){-6, 0, 0}, (TroupeVec3){6, 0, 0}, &path));
    printf("path: %.0f m\n", (double)path.length);
    troupe_path_finder_destroy(finder);
    troupe_navmesh_destroy(mesh);

    TroupeTree* tree = open_behavior(argv[2]);
    TroupeAgentDef def = troupe_default_agent_def();
    def.name = "sexton";
    def.faction = "church";
    def.behavior = tree;
    def.position = (TroupeVec3){-6, 0, 0};
    def.settings = "senses.field_of_view = 360";
    const TroupeId sexton = troupe_agent_spawn(world, &def);
    check(sexton != 0);
    check(troupe_agent_set_key(world, sexton, "strokes", &(TroupeValue){.type = TROUPE_INTEGER, .integer = 3}));
    troupe_tree_destroy(tree);

    def = troupe_default_agent_def();
    def.name = "thief";
    def.faction = "thieves";
    def.position = (TroupeVec3){8, 0, 0};
    def.settings = "senses.sight_range = 0";
    check(troupe_agent_spawn(world, &def) != 0);

    run(world, 380);
    TroupeAgentView view;
    check(troupe_agent_view(world, sexton, &view)); // Put your character at view.position.
    printf("%s is at x = %.0f\n", view.name, (double)view.position.x);
    TroupeBytes* save = troupe_world_save(world);
    run(world, 150);
    printf("hash: %016llx\n", (unsigned long long)troupe_world_hash(world));

    check(troupe_world_load(world, troupe_bytes_data(save), troupe_bytes_size(save)));
    run(world, 150);
    printf("again: %016llx\n", (unsigned long long)troupe_world_hash(world));
    troupe_bytes_destroy(save);
    troupe_world_destroy(world);
}
