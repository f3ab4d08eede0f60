# Each name that programs/windows.yaml or a POSIX table knows, with PowerShell's aliases for it.
powershell:
  Remove-Item: [rm, ri, del, erase, rd, rmdir]
  Copy-Item: [cp, copy, cpi]
  Move-Item: [mv, move, mi]
  Rename-Item: [ren, rni]
  New-Item: [ni, mkdir, md]
  Get-Content: [cat, gc, type]
  Set-Content: []
  Add-Content: [ac]
  Clear-Content: [clc]
  Out-File: []
  Tee-Object: [tee]
  Import-Csv: [ipcsv]
  Export-Csv: [epcsv]
  Expand-Archive: []
  Compress-Archive: []
  Select-String: [sls]
  Get-ChildItem: [ls, dir, gci]
  Get-Item: [gi]
  Join-Path: []
  Split-Path: []
  Resolve-Path: [rvpa, Convert-Path]
  Test-Path: []
  cd: [Set-Location, sl, chdir]
  pushd: [Push-Location]
  popd: [Pop-Location]
  pwd: [Get-Location, gl]
  echo: [Write-Output, write, Write-Host, Write-Information, Write-Warning, Write-Error]
  sleep: [Start-Sleep]
  date: [Get-Date, Get-Random, New-Guid]
  which: [Get-Command, gcm]
  ps: [Get-Process, gps]
  Where-Object: [where, "?"]
  ForEach-Object: [foreach, "%"]
  Select-Object: [select]
  Sort-Object: [sort]
  Measure-Object: [measure]
  Format-Table: [ft]
  Format-List: [fl]
  Out-String: [Out-Host, oh]
  Out-Null: []
  ConvertTo-Json: []
  ConvertFrom-Json: []
  Get-FileHash: []
  Invoke-WebRequest: [iwr]
  Invoke-RestMethod: [irm]
  Invoke-Expression: [iex]
  Invoke-Sqlcmd: []
  Start-Process: [start, saps]
  Stop-Process: [kill, spps]
  Format-Volume: []
  Clear-Disk: []
  Remove-Partition: []
  Clear-RecycleBin: []
  Remove-VM: []

# The builtins of cmd whose names the tables spell otherwise.
cmd:
  rmdir: rd
  erase: del
  type: cat
  dir: ls
  md: mkdir
  ren: move
  rename: move
  where: which
  set: printenv
