" SysY in Vim and Neovim. :make lists errors and warnings, and :Remarks what the passes decided.
function! s:SetUp() abort
  setlocal filetype=c
  let &l:makeprg = 'sysyc --color=never -o /dev/null $* -- %:S'
  let &l:errorformat = '%f:%l:%c: %trror: %m,%f:%l:%c: %tarning: %m,%f:%l:%c: %tote: %m,'
        \ . '%f:%l:%c: remark: %m,%-G%.%#'
  command! -buffer Remarks make --remarks
endfunction

autocmd BufNewFile,BufRead *.sy call s:SetUp()
