#!/bin/sh
# Puts Hexboard in this user's application menu and has it open .hexboard files, or undoes that.
# The program stays where it is, and the GM's own files are never touched.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/hexboard.desktop
icons=$share/icons/hicolor

fail() {
    echo "$1" >&2
    exit 2
}

# In a stand-alone build, in a checkout that the launcher has set up, or wherever pip put it
find_program() {
    for place in "${here%/*}" "${here%/*/*}/.venv/bin"; do
        if [ -x "$place/hexboard-window" ]; then
            printf '%s\n' "$place/hexboard-window"
            return
        fi
    done
    command -v hexboard-window || true
}

add() {
    [ -f "$1" ] && [ -x "$1" ] || fail "Cannot find the program. Give the path of hexboard-window after \"add\"."
    program=$(CDPATH='' cd -- "$(dirname -- "$1")" && pwd)/$(basename -- "$1")
    case $program in
        *[%=]*) fail "Desktops cannot start a program with % or = in its path. Move $program first." ;;
    esac
    # Escaped once as an argument, and again as a value in the file
    quoted=$(printf '%s' "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g')
    mkdir -p "$share/applications" "$share/mime/packages" "$icons/scalable/apps"
    {
        grep -v '^Exec=' "$here/hexboard.desktop"
        printf 'Exec="%s" %%f\n' "$quoted"
    } >"$entry"
    cp "$here/hexboard.xml" "$share/mime/packages/"
    if [ -d "$here/hicolor" ]; then
        cp -R "$here/hicolor/." "$icons"
    else
        cp "$here/../../resources/icons/hexboard.svg" "$icons/scalable/apps/"
    fi
    echo "Hexboard is in the application menu, and opens .hexboard files."
}

remove() {
    rm -f "$entry" "$share/mime/packages/hexboard.xml" "$icons"/*/apps/hexboard.png "$icons/scalable/apps/hexboard.svg"
    echo "Hexboard is no longer in the application menu."
}

refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then
        "$1" "$2"
    fi
}

case ${1:-} in
    add) add "${2:-$(find_program)}" ;;
    remove) remove ;;
    *) fail "Usage: $0 add [PATH OF hexboard-window] | remove" ;;
esac
refresh update-mime-database "$share/mime"
refresh update-desktop-database "$share/applications"
refresh touch "$icons"
