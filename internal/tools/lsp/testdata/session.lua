-- Edits the project that neovim_test.go writes, as a writer would.
local function ask(method, line, character, params)
  params = params or {}
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  params.position = { line = line, character = character }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 20000)))
  return assert(answer.result, method .. ": " .. vim.inspect(answer))
end

local function diagnostics(count)
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == count end, 5), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local function session()
  vim.cmd("edit main.rep")
  local typo = diagnostics(2)[1]
  local line = vim.api.nvim_buf_get_lines(0, 1, 2, true)[1]
  assert(line:sub(typo.col + 1, typo.end_col) == "$glod", vim.inspect(typo))

  local cursor = { line = 1, character = 0 }
  local fixes = ask("textDocument/codeAction", 1, 0, { range = { start = cursor, ["end"] = cursor }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  diagnostics(1)

  local edits = ask("textDocument/formatting", 0, 0, { options = { tabSize = 4, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
  diagnostics(0)

  assert(ask("textDocument/completion", 1, 9)[1].label == "gold")
  assert(ask("textDocument/hover", 1, 10).contents.value:find("int 3"))
  assert(vim.uri_to_fname(ask("textDocument/definition", 3, 21)[1].uri):find("café bar.rep$"))

  vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", 1, 10, { newName = "coins" }), "utf-16")
  vim.cmd("silent wall")
end

local ok, failure = pcall(session)
if not ok then
  io.stderr:write(failure, "\n")
  vim.cmd("cquit")
end
vim.cmd("quitall")
