#include "core/store/migrations.h"

namespace leto::migration {

Statements forOpenApi()
{
    return {};
}

} // namespace leto::migration
