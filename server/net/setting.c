#include "server/net/setting.h"

#include "proto/messages.h"
#include "server/view/view.h"
#include "sim/content/packed.h"

setting setting_of(const content *defs, parcel_pool *parcels)
{
    setting scene = {defs, view_catalog(defs), parcel_new(parcels)};
    buffer packed = {0};
    content_pack(defs, &packed);
    message_pack(&(message){MESSAGE_CONTENT, .content = {packed.bytes, packed.size}},
                 &scene.content_message->data);
    buffer_free(&packed);
    return scene;
}

void setting_free(setting *scene)
{
    parcel_release(scene->content_message);
}
