# Hands the event to pilja. All the rest is for when pilja is not installed.
command -v pilja >/dev/null 2>&1 && exec pilja hook

advice='pilja is not on PATH, so nothing is checked. Install it with `pipx install .` in a clone of its repository, or `pipx install git+URL` with the URL of that repository.'
event=$(cat)

field() {
    printf '%s\n' "$event" | sed -n "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/p"
}

# A blog that is plainly meant for pilja stays closed, as it does when pilja cannot check a page.
is_guarded_page() {
    case $1 in *.md | *.markdown | *.mdown) ;; *) return 1 ;; esac
    folder=$1
    while [ "$folder" != "${folder%/*}" ]; do
        name=${folder##*/}
        folder=${folder%/*}
        case $name in content | content.*) ;; *) continue ;; esac
        if [ -f "$folder/pilja.toml" ] || [ -d "$folder/content.ko" ]; then
            ! grep -Eqs "^[^#]*on-error *= *[\"']pass" "$folder/pilja.toml"
            return
        fi
    done
    return 1
}

case $(field hook_event_name) in
SessionStart)
    case $(field source) in startup | resume) printf '{"systemMessage": "%s"}\n' "$advice" ;; esac
    ;;
PreToolUse)
    if is_guarded_page "$(field file_path | tr -s '\\' /)"; then
        echo "The page was not written. Tell the person: $advice" >&2
        exit 2
    fi
    ;;
esac
exit 0
