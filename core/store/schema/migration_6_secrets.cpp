#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forSecrets()
{
    return {"CREATE TABLE secret_key (place INTEGER PRIMARY KEY, public_key BLOB NOT NULL)"};
}

} // namespace leto::migration
