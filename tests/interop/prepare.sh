#!/usr/bin/env bash
# prepare.sh CLIENT...: fetches each client, or the OIDC provider, from its registry, and builds what drives it, in
# $LETO_INTEROP_CACHE/CLIENT (by default under ~/.cache). `run` in that folder starts the program. A client whose
# toolchain is missing gets a file `missing` instead, which says so.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${LETO_INTEROP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/leto-interop}

# Builds in the current folder, and sets `command` to what runs the result.
build() {
    case $1 in
    java-*)
        mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
            -DoutputDirectory=lib
        javac -encoding UTF-8 -Xlint:all,-classfile,-path -Werror -cp 'lib/*' Main.java
        command=(java -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -cp "$PWD:$PWD/lib/*" Main)
        ;;
    go)
        go build -o main .
        command=("$PWD/main")
        ;;
    node | oidc-provider)
        npm ci --silent --ignore-scripts --no-audit --no-fund
        command=(node "$PWD/main.js")
        ;;
    esac
}

mkdir -p "$cache"
# Several builds can share the cache.
exec {lock}>"$cache/lock"
flock "$lock"
for client in "$@"; do
    case $client in
    java-client | java-openapi | java-spring | java-spring-cloud) tools=(java javac mvn) ;;
    go) tools=(go) ;;
    node | oidc-provider) tools=(node npm) ;;
    *) echo "There is no client $client" >&2 && exit 2 ;;
    esac
    folder=$cache/$client
    version=$(cat "$here/prepare.sh" "$here/$client"/* | sha256sum)
    if ! hash "${tools[@]}" 2>/dev/null; then
        rm -rf "$folder" && mkdir "$folder"
        echo "The $client client is not tested: it needs ${tools[*]}" >"$folder/missing"
    elif [[ ! -e $folder/version || $(<"$folder/version") != "$version" ]]; then
        rm -rf "$folder" && cp -r "$here/$client" "$folder"
        cd "$folder"
        build "$client"
        cd "$cache"
        printf '#!/usr/bin/env bash\nexec %s "$@"\n' "${command[*]@Q}" >"$folder/run"
        chmod +x "$folder/run"
        echo "$version" >"$folder/version"
    fi
done
