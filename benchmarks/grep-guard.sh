#!/usr/bin/env bash
# The least that a hook can do: read two fields with jq, and look for one word.
input=$(cat)
file=$(jq -r '.tool_input.file_path' <<<"$input")
case $file in
  */content.ko/*) ! jq -r '.tool_input.content' <<<"$input" | grep -q 저는 || exit 2 ;;
esac
