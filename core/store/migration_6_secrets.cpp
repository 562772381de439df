#include "core/store/migrations.h"

namespace leto::migration {

Statements forSecrets()
{
    return {};
}

} // namespace leto::migration
