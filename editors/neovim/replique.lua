-- Starts `replique lsp` for dialogue scripts. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { rep = "replique", replique = "replique", rumor = "rumor", phrases = "phrases" } })

local client
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.rep", "*.replique", "*.dialogue.md", "*.rumor", "*.yarn", "*.phrases" },
  callback = function(event)
    -- One server finds every project by itself. Neovim 0.7 has only start_client.
    if not (client and vim.lsp.get_client_by_id(client)) then
      client = (vim.lsp.start or vim.lsp.start_client)({ name = "replique", cmd = { "replique", "lsp" } })
    end
    if client then
      vim.lsp.buf_attach_client(event.buf, client)
    end
    if not (event.match:find("%.md$") or event.match:find("%.yarn$")) then
      vim.bo[event.buf].expandtab, vim.bo[event.buf].shiftwidth, vim.bo[event.buf].softtabstop = true, 4, 4
    end
  end,
})
