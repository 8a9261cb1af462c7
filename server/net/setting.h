/* One scenario as clients meet it. */
#pragma once

#include "proto/snapshot.h"
#include "server/net/wire/outbox.h"
#include "sim/content/content.h"

typedef struct setting {
    const content *defs;
    catalog names;
    parcel *content_message; /* packed once, for everyone who asks */
} setting;

/* The content must outlive it. */
setting setting_of(const content *defs, parcel_pool *parcels);
void setting_free(setting *scene);
